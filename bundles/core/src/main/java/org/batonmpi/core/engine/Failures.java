package org.batonmpi.core.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.batonmpi.core.match.Envelope;
import org.batonmpi.spi.DataException;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Peer;

/** Gives peers up, and fails what depended on them. */
final class Failures {
    /** Time for what a dead peer sent last to come out of the netmod. */
    private static final long GRACE_NS = 20_000_000;

    private final Engine engine;
    final List<Consumer<Peer>> listeners = new ArrayList<>();

    Failures(Engine engine) {
        this.engine = engine;
    }

    static DeviceException ofBuffer(DataException cause) {
        return new DeviceException(DeviceException.Kind.BUFFER, String.valueOf(cause.getMessage()), cause.getCause());
    }

    static DeviceException ofTruncation(Message message, long capacity) {
        return new DeviceException(
                DeviceException.Kind.TRUNCATED,
                "a message of " + message.length + " bytes from " + message.vc + " (tag "
                        + Envelope.tag(message.envelope) + ") does not fit a receive of " + capacity + " bytes");
    }

    void onDeath(Vc vc) {
        if (vc.route.doom == null && !vc.isSelf()) {
            doom(vc, new DeviceException(DeviceException.Kind.PROCESS_FAILED, vc + " has died"));
            vc.route.doomNs = engine.surroundings.nowNs() + GRACE_NS;
            engine.wakeAt(vc.route.doomNs);
        }
    }

    void onGone(Vc vc, String reason) {
        DeviceException.Kind kind =
                engine.closing.mayBeGone(vc) ? DeviceException.Kind.CLOSED : DeviceException.Kind.PROCESS_FAILED;
        doom(vc, new DeviceException(kind, vc + " has died or left the job (" + reason + ")"));
    }

    void onViolation(Path path, RuntimeException cause) {
        String text = path.vc + " broke the protocol on " + path.transport.name + ": " + cause.getMessage();
        doom(path.vc, new DeviceException(DeviceException.Kind.OTHER, text, cause));
        path.deaf = true;
        path.onBroken(text);
    }

    /** Tells whether anything waits for a path to the peer. */
    boolean isNeeded(Vc vc) {
        return hasStarted(vc)
                || !vc.queued.isEmpty()
                || !vc.route.waiting.isEmpty()
                || vc.route.moving != null
                || !engine.inbox.posted.select(receive -> receive.from == vc, 1).isEmpty()
                || !engine.inbox.probes.select(receive -> receive.from == vc, 1).isEmpty();
    }

    private boolean hasStarted(Vc vc) {
        return !vc.unanswered.isEmpty()
                || !vc.transfers.isEmpty()
                || vc.partial != null
                || (!vc.queued.isEmpty() && vc.queued.element().id >= 0)
                || vc.close.released
                || engine.closing.isEnding();
    }

    /** Fails what has waited too long for a path. The peer is given up only if something cannot be taken back. */
    void onNoRoute(Vc vc, DeviceException failure) {
        if (engine.router.move != null) {
            engine.router.move.giveUp(vc, failure);
        }
        if (hasStarted(vc)) {
            doom(vc, failure);
        } else {
            engine.sender.failAll(vc, failure);
            engine.inbox.failPosted(receive -> receive.from == vc, failure);
        }
    }

    /** Gives a peer up as soon as netmods may be called. */
    void doom(Vc vc, DeviceException failure) {
        if (vc.failure == null) {
            vc.route.doom = failure;
            vc.route.doomNs = Long.MIN_VALUE;
            vc.clear = null;
            engine.contacted.add(vc);
            vc.unsettle();
        }
    }

    /** Gives a peer up, if it is time to. */
    void carryOut(Vc vc) {
        DeviceException failure = vc.route.doom;
        if (failure == null || engine.surroundings.nowNs() < vc.route.doomNs) {
            return;
        }
        vc.route.doom = null;
        vc.route.reconsiderNs = Long.MAX_VALUE;
        vc.failure = failure;
        for (Path path : List.copyOf(vc.route.paths)) {
            path.broken = "the peer has been given up";
            engine.cutover.close(path);
        }
        engine.sender.failAll(vc, failure);
        vc.control.clear();
        vc.out.forget();
        Inbox inbox = engine.inbox;
        if (vc.partial != null) {
            inbox.onLost(vc.partial, failure);
        }
        for (Transfer transfer : vc.transfers.toList()) {
            inbox.onLost(transfer.message, failure);
        }
        for (Message message : inbox.unexpected.select(queued -> queued.vc == vc, Integer.MAX_VALUE)) {
            if (!message.whole || message.failure != null) {
                inbox.drop(message, Packet.ACK_CANCELLED);
            }
        }
        inbox.failPosted(receive -> receive.from == vc, failure);
        engine.closing.onTerminated(vc);
        if (failure.kind() != DeviceException.Kind.CLOSED) {
            for (Consumer<Peer> listener : listeners) {
                engine.completions.later(() -> listener.accept(vc));
            }
        }
    }

    void terminate() {
        DeviceException ended = new DeviceException(DeviceException.Kind.CLOSED, "the MPI session has been closed");
        engine.ended = ended;
        if (engine.router.move != null) {
            engine.router.move.abandon(ended);
        }
        engine.inbox.failPosted(receive -> true, ended);
        for (Vc vc : engine.vcs.values()) {
            doom(vc, ended);
        }
    }
}
