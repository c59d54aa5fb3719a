package org.batonmpi.netmod.portals4.rportals;

import org.batonmpi.provider.portals.EventKind;
import org.batonmpi.provider.portals.FailureType;
import org.batonmpi.provider.portals.PortalsEvent;

/**
 * The operations for one portal of one peer, in submission order, and the sender's half of the pause protocol.
 *
 * <pre>
 * ACTIVE --refusal--> DISABLED --PAUSE--> RECEIVED_PAUSE --nothing in flight--> PAUSE_ACKED --UNPAUSE--> ACTIVE
 * </pre>
 *
 * <p>A PAUSE is heeded in any state. The portal reopens only when every send queue to it has nothing in flight, so what
 * it accepted is a prefix of the send queue, and issuing the rest again keeps the order. Since each portal has its own
 * send queue, pauses of different portals do not meet.
 */
public final class SendQueue {
    /** The most operations that a send queue has in flight. */
    static final int MAX_IN_FLIGHT = 128;

    enum PauseState {
        ACTIVE,
        DISABLED,
        RECEIVED_PAUSE,
        PAUSE_ACKED
    }

    final PortalsPeer peer;
    final int rportal;
    boolean waiting;

    private final RPortals rportals;
    private QueuedOperation[] ops = {new QueuedOperation()};
    private int head;
    private int next;
    private int tail;
    private int inFlight;
    private boolean held;
    private PauseState state = PauseState.ACTIVE;
    private long round;

    SendQueue(RPortals rportals, PortalsPeer peer, int rportal) {
        this.rportals = rportals;
        this.peer = peer;
        this.rportal = rportal;
    }

    /** Returns the operation that {@link #submit} will queue, for the caller to fill in. */
    public QueuedOperation prepare() {
        if (size() == ops.length) {
            grow();
        }
        return at(tail);
    }

    /** Queues the prepared operation, and issues it at once if nothing is in its way. */
    public void submit() {
        QueuedOperation op = at(tail);
        op.userPointer = UserPointer.of(peer.number(), rportal, tail);
        op.enter(QueuedOperation.IssueState.QUEUED);
        tail++;
        if (!waiting) {
            issue();
        }
    }

    /** Returns the number of operations that have not been reported. */
    public int size() {
        return tail - head;
    }

    /** Returns one of those, the oldest being 0. */
    public QueuedOperation get(int index) {
        return at(head + index);
    }

    /** Tells whether the target has accepted every operation. */
    public boolean isDelivered() {
        return inFlight == 0 && (head == tail || at(tail - 1).state() == QueuedOperation.IssueState.DONE);
    }

    /** Keeps operations that have ended from being reported, or lets them go. */
    public void hold(boolean hold) {
        held = hold;
        report();
    }

    /** Issues what it may. If it lacks a credit or room in the interface, it joins the send queues that wait. */
    int issue() {
        int issued = 0;
        while (next != tail && state == PauseState.ACTIVE && inFlight < MAX_IN_FLIGHT && peer.isOpen()) {
            QueuedOperation op = at(next);
            if (op.state() != QueuedOperation.IssueState.DONE) {
                if (!rportals.start(this, op)) {
                    break;
                }
                inFlight++;
                issued++;
            }
            next++;
        }
        return issued;
    }

    /** Tells whether it has something to issue, and its peer has none of the credits. */
    boolean waitsForOthers() {
        return next != tail && peer.isOpen() && !peer.holdsCredits();
    }

    /** Takes an event of one of its operations. */
    void onEvent(int position, PortalsEvent event) {
        QueuedOperation op = at(position);
        if (op.userPointer != event.userPointer || op.state() != QueuedOperation.IssueState.ISSUED) {
            peer.fail("unexpected " + event + " for an operation that is not under way");
            return;
        }
        op.eventsDue--;
        peer.refund();
        FailureType failure = event.failure();
        if (failure == FailureType.PT_DISABLED && this != peer.recovery && event.kind() != EventKind.SEND) {
            op.rejected = true;
            state = state == PauseState.ACTIVE ? PauseState.DISABLED : state;
        } else if (failure != FailureType.OK) {
            peer.fail("a " + (op.isGet ? "get" : "put") + " ended in " + event);
            return;
        } else if (event.kind() != EventKind.SEND && event.manipulatedLength != op.length && !op.mayTruncate) {
            peer.fail("only " + event.manipulatedLength + " of " + op.length + " bytes were moved");
            return;
        }
        // An attempt ends with its last event, so a SEND that follows a refusal is never taken for the next attempt's.
        if (op.eventsDue == 0) {
            op.enter(op.rejected ? QueuedOperation.IssueState.NACKED : QueuedOperation.IssueState.DONE);
            inFlight--;
            report();
            acknowledgePause();
            if (next != tail && state == PauseState.ACTIVE) {
                rportals.await(this);
            }
        }
    }

    /** A later round's PAUSE stands for the UNPAUSE before it, which it may have overtaken. */
    void onPause(long pauseRound) {
        round = pauseRound;
        state = PauseState.RECEIVED_PAUSE;
        acknowledgePause();
    }

    void onUnpause(long pauseRound) {
        if (state == PauseState.PAUSE_ACKED && round == pauseRound) {
            state = PauseState.ACTIVE;
            next = head;
            rportals.await(this);
        }
    }

    private void acknowledgePause() {
        if (state == PauseState.RECEIVED_PAUSE && inFlight == 0) {
            state = PauseState.PAUSE_ACKED;
            peer.signal(rportal, isDelivered() ? RecoverySignal.PAUSE_ACK : RecoverySignal.PAUSE_ACK_WAITING, round);
        }
    }

    private void report() {
        while (head != tail && !held && peer.isOpen() && at(head).state() == QueuedOperation.IssueState.DONE) {
            QueuedOperation op = at(head);
            if (next == head) {
                next++;
            }
            head++;
            if (this != peer.recovery) {
                peer.report(rportal, op);
            }
        }
    }

    private QueuedOperation at(int position) {
        return ops[position & (ops.length - 1)];
    }

    private void grow() {
        QueuedOperation[] larger = new QueuedOperation[ops.length * 2];
        for (int i = 0; i < larger.length; i++) {
            larger[(head + i) & (larger.length - 1)] = i < ops.length ? at(head + i) : new QueuedOperation();
        }
        ops = larger;
    }
}
