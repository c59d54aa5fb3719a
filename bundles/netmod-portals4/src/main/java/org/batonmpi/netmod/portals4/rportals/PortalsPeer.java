package org.batonmpi.netmod.portals4.rportals;

import java.util.Objects;
import org.batonmpi.provider.portals.TargetProcess;
import org.jspecify.annotations.Nullable;

/** The other end of one connection. A process with two connections is two peers, which share nothing. */
public final class PortalsPeer {
    /** Hears what becomes of a peer's operations. */
    public interface CompletionListener {
        /**
         * Reports an operation that has succeeded, in its send queue's order. It is valid until the next is prepared.
         */
        void onDone(int rportal, QueuedOperation op);

        /** Reports, once, that the operations not yet reported never will be. */
        void onFailed(String reason);
    }

    final SendQueue recovery;

    /** For each reliable portal, whether its pause awaits this peer's acknowledgement. */
    final boolean[] owesAck;

    private final RPortals rportals;
    private final int number;
    private final SendQueue[] sendQueues;
    private @Nullable TargetProcess target;
    private @Nullable CompletionListener listener;
    private int remoteNumber;
    private int[] recoveryPortals = {};
    private int credits;
    private boolean open;
    private boolean ended;

    PortalsPeer(RPortals rportals, int number, int reliablePortals) {
        this.rportals = rportals;
        this.number = number;
        owesAck = new boolean[reliablePortals];
        sendQueues = new SendQueue[reliablePortals + 1];
        for (int rportal = 0; rportal < sendQueues.length; rportal++) {
            sendQueues[rportal] = new SendQueue(rportals, this, rportal);
        }
        recovery = sendQueues[reliablePortals];
    }

    /** Returns the number by which the other side names this connection in what it sends. */
    public int number() {
        return number;
    }

    /**
     * Lets its operations go.
     *
     * @param remoteNumber the {@link #number} of the other side's peer
     * @param recoveryPortals the index of each reliable portal's recovery portal over there
     */
    public void open(TargetProcess target, int remoteNumber, int[] recoveryPortals, CompletionListener listener) {
        this.listener = listener;
        this.target = target;
        this.remoteNumber = remoteNumber;
        this.recoveryPortals = recoveryPortals;
        open = !ended;
        for (SendQueue sendQueue : sendQueues) {
            rportals.await(sendQueue);
        }
    }

    /** Returns its listener, once it has been opened. */
    public @Nullable CompletionListener listener() {
        return listener;
    }

    /** Returns the operations for one of its portals. */
    public SendQueue sendQueue(int rportal) {
        return sendQueues[rportal];
    }

    /** Tells whether it has been opened, and has neither failed nor been removed. */
    public boolean isOpen() {
        return open;
    }

    /** Gives up its operations and tells its listener. No pause waits for it any more. */
    public void fail(String reason) {
        if (open && listener != null) {
            end();
            listener.onFailed(reason);
        }
    }

    void end() {
        ended = true;
        open = false;
        rportals.refund(credits);
        credits = 0;
        for (int rportal = 0; rportal < owesAck.length; rportal++) {
            rportals.rportal(rportal).forget(this);
        }
    }

    void report(int rportal, QueuedOperation op) {
        Objects.requireNonNull(listener).onDone(rportal, op);
    }

    boolean hasEnded() {
        return ended;
    }

    TargetProcess target() {
        return Objects.requireNonNull(target);
    }

    boolean holdsCredits() {
        return credits > 0;
    }

    void charge(int events) {
        credits += events;
    }

    void refund() {
        credits--;
        rportals.refund(1);
    }

    void signal(int rportal, RecoverySignal signal, long round) {
        QueuedOperation op = recovery.prepare();
        op.context = rportal;
        op.headerData = signal.headerData(round);
        recovery.submit();
    }

    /** Addresses a signal. That waits until it is issued, since a PAUSE can come before {@link #open}. */
    void addressSignal(QueuedOperation op) {
        op.portalIndex = recoveryPortals[(int) op.context];
        op.matchBits = remoteNumber;
    }
}
