package org.batonmpi.core.vc;

import org.batonmpi.core.lmt.RendezvousReceiver;
import org.batonmpi.core.lmt.RendezvousSender;
import org.batonmpi.core.memory.PeerMappings;
import org.batonmpi.core.message.Inbox;
import org.batonmpi.core.message.Matcher;
import org.batonmpi.core.message.Outbox;
import org.batonmpi.core.path.Path;
import org.batonmpi.core.peer.PeerState;
import org.batonmpi.core.progress.Gate;
import org.batonmpi.core.progress.Poller;
import org.batonmpi.core.progress.Progress;
import org.batonmpi.core.progress.Task;
import org.batonmpi.core.progress.Timers;
import org.batonmpi.core.route.Route;
import org.batonmpi.core.route.RouteListener;
import org.batonmpi.core.stream.InStream;
import org.batonmpi.core.stream.OutStream;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Peer;
import org.batonmpi.spi.device.Snapshot;
import org.batonmpi.spi.netmod.Receiver;
import org.jspecify.annotations.Nullable;

/** All that this process knows of one peer. It outlives paths. */
public final class VirtualConnection implements Peer, Task.Action, RouteListener {
    /** Time for what a dead peer sent last to come out of the netmod. */
    private static final long GRACE_NS = 20_000_000;

    private final VcTable table;
    private final Gate gate;
    private final Poller poller;
    private final Timers timers;
    private final Matcher matcher;
    private final PeerState peer;
    private final InStream in;
    private final OutStream out;
    private final PeerMappings mappings;
    private final RendezvousSender rendezvousSender;
    private final RendezvousReceiver rendezvousReceiver;
    private final Outbox outbox;
    private final Inbox inbox;
    private final Route route;
    private final CloseProtocol closing;
    private final PacketHandlers.Parts handlerParts;

    /** The failure to carry out as soon as netmods may be called, but not before {@link #verdictDueNs}. */
    private @Nullable DeviceException verdict;

    private long verdictDueNs;

    VirtualConnection(ProcessId id, SharedParts shared, VcTable table, Shutdown shutdown) {
        this.table = table;
        Progress progress = shared.progress();
        gate = progress.gate();
        poller = progress.poller();
        timers = progress.timers();
        matcher = shared.matcher();
        peer = new PeerState(id, shared.self(), new Task(poller, this));
        in = new InStream(peer);
        out = new OutStream(peer, in, shared.replayBudget());
        mappings = shared.mappings().of(id);
        rendezvousSender = new RendezvousSender(peer, out, mappings, poller);
        rendezvousReceiver = new RendezvousReceiver(peer, out, mappings, poller, shared.lmtCounters());
        outbox = new Outbox(peer, out, rendezvousSender, progress, shared.sends());
        inbox = new Inbox(peer, in, out, rendezvousReceiver, matcher);
        route = new Route(peer, in, out, shared.router(), this);
        closing = new CloseProtocol(
                peer, out, shutdown, progress, id.job().equals(shared.self().job()));
        handlerParts = new PacketHandlers.Parts(shared, in, out, inbox, outbox, rendezvousReceiver, route, closing);
    }

    @Override
    public ProcessId id() {
        return peer.id();
    }

    @Override
    public @Nullable DeviceException failure() {
        return peer.failure();
    }

    public PeerState state() {
        return peer;
    }

    public Outbox outbox() {
        return outbox;
    }

    public Route route() {
        return route;
    }

    public CloseProtocol closing() {
        return closing;
    }

    /** Sends what is due to the peer, and tells whether that was everything. */
    @Override
    @DontInline
    public boolean run() {
        if (gate.hasFailed() && verdict == null && peer.failure() == null) {
            return true; // Its state may be half changed, and nothing of that must reach the peer.
        }
        try {
            return serve();
        } catch (RuntimeException | InternalError e) {
            if (e.getCause() instanceof Error) {
                throw e;
            }
            // The JVM reports a bus error in mapped memory as an InternalError.
            giveUp(new DeviceException(DeviceException.Kind.OTHER, "the transfer with " + peer + " failed: " + e, e));
            return peer.failure() != null;
        }
    }

    private boolean serve() {
        if (peer.takeRouteChange()) {
            advanceRoute();
        }
        Path open = out.path();
        // Requests for payloads go ahead of the stream, where their acknowledgements would otherwise pile up.
        boolean finished = open == null || !out.isCongested();
        if (open != null) {
            if (finished) {
                rendezvousReceiver.ask(open);
            }
            in.reportIfDue(open);
        }
        finished &= route.flush();
        if (open != null && out.clearPath() == null) {
            finished &= !open.hasQueued() && outbox.flush(open);
        }
        finished &= rendezvousSender.serve();
        finished &= rendezvousReceiver.copy();
        if (closing.isUnderWay()) {
            advanceClosing();
        }
        return finished;
    }

    @DontInline
    private void advanceRoute() {
        table.onContacted(this);
        poller.countWork();
        DeviceException failure = verdict;
        if (failure != null && timers.nowNs() >= verdictDueNs) {
            verdict = null;
            fail(failure);
        }
        route.advance();
    }

    @DontInline
    private void advanceClosing() {
        closing.advance(outbox.hasQueued(), !rendezvousReceiver.isIdle());
        if (peer.isActive() && isFinished() && !route.hasPaths()) {
            disconnect();
        } else if (peer.isActive() && isFinished() && route.openPath() != null) {
            peer.scheduleRoute();
        }
        closing.report(outbox.hasQueued());
    }

    /** Goes back to the first state. The streams' counts go on, in case the pair meets again. */
    private void disconnect() {
        String text = peer + " closed its connection without receiving the message";
        outbox.failUnanswered(new DeviceException(DeviceException.Kind.CLOSED, text));
        peer.deactivate();
        closing.onDisconnected();
        route.history().onDisconnected();
        mappings.unmapAll();
        peer.scheduleRoute();
        if (outbox.hasQueued() || route.connector().isAwaited()) {
            peer.activate();
        }
    }

    /** Takes the launcher's word that the peer has died. */
    public void onDeath() {
        if (verdict == null && peer.failure() == null && !peer.isSelf()) {
            giveUp(new DeviceException(DeviceException.Kind.PROCESS_FAILED, peer + " has died"));
            verdictDueNs = timers.nowNs() + GRACE_NS;
            timers.wakeAt(verdictDueNs);
        }
    }

    @Override
    public void giveUp(DeviceException failure) {
        if (peer.failure() == null) {
            verdict = failure;
            verdictDueNs = Long.MIN_VALUE;
            out.block();
            peer.scheduleRoute();
        }
    }

    private void fail(DeviceException failure) {
        peer.fail(failure);
        route.closeAll();
        outbox.failAll(failure);
        out.discard();
        inbox.onPeerFailed(failure);
        disconnect();
        table.onFailed(this, failure);
    }

    /** Runs the timers. */
    void maintain(long elapsedNs) {
        route.maintain(elapsedNs);
        out.maintain();
        if (verdict != null && timers.nowNs() >= verdictDueNs) {
            peer.scheduleRoute();
        } else if (verdict != null) {
            timers.wakeAt(verdictDueNs);
        }
    }

    @Override
    public Receiver onAttaching(Path path) {
        matcher.offload().onPathAdded(path);
        return new PacketHandlers(path, handlerParts, this);
    }

    @Override
    public void onOpened() {
        rendezvousReceiver.onOpened();
    }

    @Override
    public void onClosing(Path path) {
        matcher.offload().onPathRemoved(path);
    }

    @Override
    public void onClosed(Path path) {
        rendezvousSender.onClosed(path);
        rendezvousReceiver.onClosed(path);
    }

    @Override
    public boolean isPathNeeded() {
        return hasStarted() || outbox.hasQueued() || matcher.awaits(peer);
    }

    /** Tells whether something is under way that cannot be taken back. */
    private boolean hasStarted() {
        return outbox.hasStarted() || !rendezvousReceiver.isIdle() || inbox.hasPartial() || closing.isStartedHere();
    }

    @Override
    public boolean isFinished() {
        return closing.isClosed() && out.isFlushed();
    }

    @Override
    public boolean mayHaveLeft() {
        return closing.isWanted();
    }

    @Override
    public boolean isPeerClosing() {
        return closing.isStartedByPeer();
    }

    @Override
    public void onUnreachable(DeviceException failure) {
        if (hasStarted()) {
            giveUp(failure);
        } else {
            outbox.failAll(failure);
            matcher.failFrom(peer, failure);
        }
    }

    /** Describes its route for people. */
    public Snapshot.Route describe() {
        Path path = out.path() != null ? out.path() : route.current();
        return new Snapshot.Route(
                id(),
                peer.failure() != null ? "MORIBUND" : peer.isActive() ? closing.stateName() : "INACTIVE",
                path == null ? "none" : path.transport().name(),
                path == null ? "none" : path.provider(),
                outbox.messages(),
                outbox.bytes(),
                inbox.messages(),
                inbox.bytes(),
                route.history().swaps(),
                route.history().failovers(),
                out.retransmissions());
    }

    @Override
    public String toString() {
        return peer.toString();
    }
}
