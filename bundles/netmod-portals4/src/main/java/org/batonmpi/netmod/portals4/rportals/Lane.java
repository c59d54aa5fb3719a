package org.batonmpi.netmod.portals4.rportals;

import org.batonmpi.provider.portals.Event;
import org.batonmpi.provider.portals.EventKind;
import org.batonmpi.provider.portals.Failure;

/**
 * The operations for one portal of one peer, in submission order, and the sender's half of the pause protocol.
 *
 * <pre>
 * ACTIVE --refusal--> DISABLED --PAUSE--> RECEIVED_PAUSE --nothing in flight--> PAUSE_ACKED --UNPAUSE--> ACTIVE
 * </pre>
 *
 * <p>A PAUSE is heeded in any state. The portal reopens only when every lane to it has nothing in flight, so what it
 * accepted is a prefix of the lane, and issuing the rest again keeps the order. Since each portal has its own lane,
 * pauses of different portals do not meet.
 */
public final class Lane {
    /** The most operations that a lane has in flight. */
    static final int MAX_IN_FLIGHT = 128;

    enum State {
        ACTIVE,
        DISABLED,
        RECEIVED_PAUSE,
        PAUSE_ACKED
    }

    final Peer peer;
    final int channel;
    boolean waiting;

    private final RPortals rportals;
    private Op[] ops = {new Op()};
    private int head;
    private int next;
    private int tail;
    private int inFlight;
    private boolean held;
    private State state = State.ACTIVE;
    private long round;

    Lane(RPortals rportals, Peer peer, int channel) {
        this.rportals = rportals;
        this.peer = peer;
        this.channel = channel;
    }

    /** Returns the operation that {@link #submit} will queue, for the caller to fill in. */
    public Op prepare() {
        if (size() == ops.length) {
            grow();
        }
        return at(tail);
    }

    /** Queues the prepared operation, and issues it at once if nothing is in its way. */
    public void submit() {
        Op op = at(tail);
        op.userPointer = UserPointer.of(peer.number(), channel, tail);
        op.enter(Op.State.QUEUED);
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
    public Op get(int index) {
        return at(head + index);
    }

    /** Tells whether the target has accepted every operation. */
    public boolean isDelivered() {
        return inFlight == 0 && (head == tail || at(tail - 1).state() == Op.State.DONE);
    }

    /** Keeps operations that have ended from being reported, or lets them go. */
    public void hold(boolean hold) {
        held = hold;
        report();
    }

    /** Issues what it may. If it lacks a credit or room in the interface, it joins the lanes that wait. */
    int issue() {
        int issued = 0;
        while (next != tail && state == State.ACTIVE && inFlight < MAX_IN_FLIGHT && peer.isOpen()) {
            Op op = at(next);
            if (op.state() != Op.State.DONE) {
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
    void onEvent(int position, Event event) {
        Op op = at(position);
        if (op.userPointer != event.userPointer || op.state() != Op.State.ISSUED) {
            peer.fail("unexpected " + event + " for an operation that is not under way");
            return;
        }
        op.eventsDue--;
        peer.refund();
        Failure failure = event.failure();
        if (failure == Failure.PT_DISABLED && this != peer.recovery && event.kind() != EventKind.SEND) {
            op.rejected = true;
            state = state == State.ACTIVE ? State.DISABLED : state;
        } else if (failure != Failure.OK) {
            peer.fail("a " + (op.isGet ? "get" : "put") + " ended in " + event);
            return;
        } else if (event.kind() != EventKind.SEND && event.manipulatedLength != op.length && !op.mayTruncate) {
            peer.fail("only " + event.manipulatedLength + " of " + op.length + " bytes were moved");
            return;
        }
        // An attempt ends with its last event, so a SEND that follows a refusal is never taken for the next attempt's.
        if (op.eventsDue == 0) {
            op.enter(op.rejected ? Op.State.NACKED : Op.State.DONE);
            inFlight--;
            report();
            acknowledgePause();
            if (next != tail && state == State.ACTIVE) {
                rportals.await(this);
            }
        }
    }

    /** A later round's PAUSE stands for the UNPAUSE before it, which it may have overtaken. */
    void onPause(long pauseRound) {
        round = pauseRound;
        state = State.RECEIVED_PAUSE;
        acknowledgePause();
    }

    void onUnpause(long pauseRound) {
        if (state == State.PAUSE_ACKED && round == pauseRound) {
            state = State.ACTIVE;
            next = head;
            rportals.await(this);
        }
    }

    private void acknowledgePause() {
        if (state == State.RECEIVED_PAUSE && inFlight == 0) {
            state = State.PAUSE_ACKED;
            peer.signal(channel, isDelivered() ? Signal.PAUSE_ACK : Signal.PAUSE_ACK_WAITING, round);
        }
    }

    private void report() {
        while (head != tail && !held && peer.isOpen() && at(head).state() == Op.State.DONE) {
            Op op = at(head);
            if (next == head) {
                next++;
            }
            head++;
            if (this != peer.recovery) {
                peer.report(channel, op);
            }
        }
    }

    private Op at(int position) {
        return ops[position & (ops.length - 1)];
    }

    private void grow() {
        Op[] larger = new Op[ops.length * 2];
        for (int i = 0; i < larger.length; i++) {
            larger[(head + i) & (larger.length - 1)] = i < ops.length ? at(head + i) : new Op();
        }
        ops = larger;
    }
}
