package org.batonmpi.core.engine;

import java.util.HashSet;
import java.util.Set;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** Closes VCs: one when both sides have let go of each other, and all when the session ends. */
final class Closing {
    private final Engine engine;
    /** The VCs that {@link #operation} waits for. */
    private final Set<Vc> awaited = new HashSet<>();

    private Operation operation = new Operation();
    private boolean flushing;
    private boolean closingAll;

    Closing(Engine engine) {
        this.engine = engine;
    }

    boolean isEnding() {
        return flushing;
    }

    void release(Vc vc, @Nullable Operation closed) {
        CloseState state = vc.close;
        state.released = --state.holds == 0 && vc.active;
        if (closed != null) {
            Operations.begin(closed);
            if (state.released) {
                state.waiting.add(closed);
            } else {
                engine.completions.end(closed);
            }
        }
        vc.attend();
    }

    Operation flush() {
        flushing = true;
        operation = new Operation();
        Operations.begin(operation);
        for (Vc vc : engine.contacted) {
            awaited.add(vc);
            vc.attend();
        }
        endIfDone();
        return operation;
    }

    Operation closeAll() {
        closingAll = true;
        return flush();
    }

    void onClose(Vc vc, boolean acknowledges) {
        vc.close.received = true;
        vc.close.ackReceived |= acknowledges;
        vc.attend();
    }

    private boolean isWanted(Vc vc) {
        return closingAll || (vc.close.holds == 0 && (vc.close.released || vc.close.received));
    }

    /** Tells whether the protocol is over and its last packet has left, so that the path can retire. */
    boolean isFinished(Vc vc) {
        return vc.close.isClosed() && vc.control.isEmpty() && !vc.out.hasBacklog();
    }

    /** Tells whether a peer that no longer listens may simply have finished first. */
    boolean mayBeGone(Vc vc) {
        return isWanted(vc);
    }

    void advance(Vc vc) {
        CloseState state = vc.close;
        boolean quiet = vc.queued.isEmpty() && vc.transfers.isEmpty();
        if (vc.active && quiet && isWanted(vc) && !state.ackSent && (!state.sent || state.received)) {
            state.sent = true;
            state.ackSent = state.received;
            vc.tell(Packet.CLOSE, state.ackSent ? 1 : 0, 0);
        }
        if (vc.active && isFinished(vc)) {
            Path current = vc.route.current();
            if (vc.route.paths.isEmpty()) {
                onTerminated(vc);
            } else if (current != null && current.opened) {
                vc.unsettle();
            }
        }
        if (!vc.active || (!closingAll && vc.queued.isEmpty() && !vc.out.hasBacklog())) {
            awaited.remove(vc);
            endIfDone();
        } else if (closingAll && Operations.isPending(operation)) {
            awaited.add(vc);
        }
    }

    /** Takes a VC back to its first state. Its counts go on, in case the pair meets again. */
    void onTerminated(Vc vc) {
        String text = vc + " closed its connection without receiving the message";
        engine.sender.failUnanswered(vc, new DeviceException(DeviceException.Kind.CLOSED, text));
        vc.active = false;
        vc.close.reset();
        vc.route.everOpened = false;
        vc.memory.unmapAll();
        while (!vc.close.waiting.isEmpty()) {
            engine.completions.end(vc.close.waiting.removeLast());
        }
        vc.unsettle();
        if (!vc.queued.isEmpty() || !vc.route.waiting.isEmpty()) {
            engine.router.activate(vc);
        }
    }

    private void endIfDone() {
        if (awaited.isEmpty() && Operations.isPending(operation)) {
            engine.completions.end(operation);
        }
    }
}
