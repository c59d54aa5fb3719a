package org.batonmpi.netmod.portals4.rportals;

import java.util.Objects;
import org.batonmpi.provider.portals.Target;
import org.jspecify.annotations.Nullable;

/** The other end of one connection. A process with two connections is two peers, which share nothing. */
public final class Peer {
    /** Hears what becomes of a peer's operations. */
    public interface Listener {
        /** Reports an operation that has succeeded, in its lane's order. It is valid until the next is prepared. */
        void onDone(int channel, Op op);

        /** Reports, once, that the operations not yet reported never will be. */
        void onFailed(String reason);
    }

    final Lane recovery;

    /** For each channel, whether its pause awaits this peer's acknowledgement. */
    final boolean[] owesAck;

    private final RPortals rportals;
    private final int number;
    private final Lane[] lanes;
    private @Nullable Target target;
    private @Nullable Listener listener;
    private int remoteNumber;
    private int[] recoveryPortals = {};
    private int credits;
    private boolean open;
    private boolean ended;

    Peer(RPortals rportals, int number, int channels) {
        this.rportals = rportals;
        this.number = number;
        owesAck = new boolean[channels];
        lanes = new Lane[channels + 1];
        for (int channel = 0; channel < lanes.length; channel++) {
            lanes[channel] = new Lane(rportals, this, channel);
        }
        recovery = lanes[channels];
    }

    /** Returns the number by which the other side names this connection in what it sends. */
    public int number() {
        return number;
    }

    /**
     * Lets its operations go.
     *
     * @param remoteNumber the {@link #number} of the other side's peer
     * @param recoveryPortals the index of each channel's recovery portal over there
     */
    public void open(Target target, int remoteNumber, int[] recoveryPortals, Listener listener) {
        this.listener = listener;
        this.target = target;
        this.remoteNumber = remoteNumber;
        this.recoveryPortals = recoveryPortals;
        open = !ended;
        for (Lane lane : lanes) {
            rportals.await(lane);
        }
    }

    /** Returns its listener, once it has been opened. */
    public @Nullable Listener listener() {
        return listener;
    }

    /** Returns the operations for one of its portals. */
    public Lane lane(int channel) {
        return lanes[channel];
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
        for (int channel = 0; channel < owesAck.length; channel++) {
            rportals.channel(channel).forget(this);
        }
    }

    void report(int channel, Op op) {
        Objects.requireNonNull(listener).onDone(channel, op);
    }

    boolean hasEnded() {
        return ended;
    }

    Target target() {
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

    void signal(int channel, Signal signal, long round) {
        Op op = recovery.prepare();
        op.context = channel;
        op.headerData = signal.headerData(round);
        recovery.submit();
    }

    /** Addresses a signal. That waits until it is issued, since a PAUSE can come before {@link #open}. */
    void addressSignal(Op op) {
        op.portalIndex = recoveryPortals[(int) op.context];
        op.matchBits = remoteNumber;
    }
}
