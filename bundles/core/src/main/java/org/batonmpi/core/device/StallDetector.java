package org.batonmpi.core.device;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.batonmpi.core.message.Matcher;
import org.batonmpi.core.message.Receive;
import org.batonmpi.core.message.Send;
import org.batonmpi.core.peer.PeerState;
import org.batonmpi.core.progress.Progress;
import org.batonmpi.core.progress.StallHandler;
import org.batonmpi.core.vc.Shutdown;
import org.batonmpi.core.vc.VcTable;
import org.batonmpi.core.vc.VirtualConnection;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.batonmpi.spi.device.Peer;
import org.batonmpi.spi.device.Senders;
import org.jspecify.annotations.Nullable;

/**
 * Fails a wait that only ranks in {@code Finalize} could end. It is the wait that fails, and never a request that
 * nobody waits for, since a program may still cancel that.
 *
 * <p>Those ranks are told first, and get a moment in which to show the exception that may have brought them there.
 */
final class StallDetector implements StallHandler {
    /** Only a connection can show that a peer has died or finished, so one is made for a wait that lasts. */
    private static final long CONTACT_AFTER_NS = 1_000_000_000;

    /** A send to a rank in {@code Finalize} may only be waiting for its acknowledgement. */
    private static final long SEND_PATIENCE_NS = 500_000_000;

    private static final long NOTICE_NS = 1_000_000_000;
    private static final long NO_HURRY = Long.MAX_VALUE;

    private final Progress progress;
    private final Matcher matcher;
    private final VcTable vcs;
    private final Shutdown shutdown;
    private volatile @Nullable Senders senders;

    StallDetector(Progress progress, Matcher matcher, VcTable vcs, Shutdown shutdown) {
        this.progress = progress;
        this.matcher = matcher;
        this.vcs = vcs;
        this.shutdown = shutdown;
    }

    void setSenders(Senders known) {
        senders = known;
    }

    @Override
    public long onStalled(@Nullable Operation[] operations, long waitedNs) {
        if (shutdown.hasBegun() || (waitedNs < CONTACT_AFTER_NS && !shutdown.isAnyPeerFinalizing())) {
            return NO_HURRY;
        }
        // The senders of a context are the caller's to tell, so they are looked up between two holds of the lock.
        Map<Integer, Blocker> wildcards = new HashMap<>();
        for (int context : progress.locked(() -> wildcardContexts(operations))) {
            wildcards.put(context, findBlocker(context));
        }
        return progress.locked(() -> inspect(operations, wildcards, waitedNs));
    }

    private static Set<Integer> wildcardContexts(@Nullable Operation[] operations) {
        Set<Integer> contexts = new HashSet<>();
        for (Operation operation : operations) {
            if (operation != null
                    && Operations.handle(operation) instanceof Receive receive
                    && receive.from() == null) {
                contexts.add(receive.context());
            }
        }
        return contexts;
    }

    /**
     * What a receive from any source depends on.
     *
     * @param running the first sender that may still send, if there is one; the others need not be contacted yet
     * @param finalizing the senders before it
     * @param hopeless whether nobody at all can send
     */
    private record Blocker(@Nullable PeerState running, List<PeerState> finalizing, boolean hopeless) {}

    private Blocker findBlocker(int context) {
        Senders known = senders;
        List<PeerState> finalizing = new ArrayList<>();
        boolean includesSelf = false;
        for (Peer peer : known == null ? List.<Peer>of() : known.of(context)) {
            PeerState state = ((VirtualConnection) peer).state();
            if (state.isSelf()) {
                includesSelf = true;
            } else if (state.isFinalizing()) {
                finalizing.add(state);
            } else if (state.failure() == null) {
                return new Blocker(state, finalizing, false);
            }
        }
        boolean selfMaySend = includesSelf && (known == null || known.mayOtherThreadsSend());
        return new Blocker(null, finalizing, !finalizing.isEmpty() && !selfMaySend);
    }

    private long inspect(@Nullable Operation[] operations, Map<Integer, Blocker> wildcards, long waitedNs) {
        Stall stall = new Stall(wildcards, waitedNs);
        boolean composite = false;
        for (Operation operation : operations) {
            if (operation != null && Operations.isDone(operation)) {
                return NO_HURRY;
            }
            if (operation != null && Operations.isPending(operation) && !stall.add(Operations.handle(operation))) {
                composite = true;
            }
        }
        if (composite) {
            return waitedNs < CONTACT_AFTER_NS ? CONTACT_AFTER_NS - waitedNs : inspectContinued(waitedNs);
        }
        return stall.mayEnd ? NO_HURRY : stall.resolve();
    }

    /** Looks into the steps of nonblocking collectives and the like, which nobody can cancel. */
    private long inspectContinued(long waitedNs) {
        Stall stall = new Stall(Map.of(), waitedNs);
        Predicate<Receive> isStep = receive -> receive.from() != null && Operations.isContinued(receive.operation());
        for (Receive receive : matcher.posted().select(isStep, Integer.MAX_VALUE)) {
            stall.add(receive);
        }
        for (VirtualConnection vc : vcs.contacted()) {
            for (Send send : vc.state().isFinalizing() ? vc.outbox().sends() : List.<Send>of()) {
                if (Operations.isContinued(send.operation())) {
                    stall.add(send);
                }
            }
        }
        stall.composite = true;
        return stall.resolve();
    }

    /** The operations of one wait that depend on ranks in {@code Finalize}. */
    private final class Stall {
        private final Map<Integer, Blocker> wildcards;
        private final long waitedNs;
        private final List<Receive> receives = new ArrayList<>();
        private final List<Send> sends = new ArrayList<>();
        private final Set<PeerState> finalizing = new LinkedHashSet<>();

        /** Whether some other operation may still end the wait. */
        private boolean mayEnd;

        /** Whether the wait needs all of them, and not just one. */
        private boolean composite;

        Stall(Map<Integer, Blocker> wildcards, long waitedNs) {
            this.wildcards = wildcards;
            this.waitedNs = waitedNs;
        }

        /** Returns false if the handle is not that of a message. */
        boolean add(@Nullable Object handle) {
            if (handle instanceof Receive receive) {
                add(receive);
            } else if (handle instanceof Send send && send.destination().isFinalizing()) {
                sends.add(send);
                finalizing.add(send.destination());
            } else {
                mayEnd = true;
            }
            return handle instanceof Receive || handle instanceof Send;
        }

        private void add(Receive receive) {
            PeerState from = receive.from();
            Blocker blocker = from == null
                    ? wildcards.get(receive.context())
                    : from.isFinalizing()
                            ? new Blocker(null, List.of(from), true)
                            : new Blocker(from, List.of(), false);
            if (blocker != null && blocker.running() != null && waitedNs >= CONTACT_AFTER_NS) {
                blocker.running().activate();
            }
            if (blocker != null && blocker.hopeless() && receive.isQueued() && !matcher.isServed(receive.context())) {
                receives.add(receive);
                finalizing.addAll(blocker.finalizing());
            } else {
                mayEnd = true;
            }
        }

        /** Takes the next step towards failing them, and returns how soon another is due. */
        long resolve() {
            if (!sends.isEmpty() && waitedNs < SEND_PATIENCE_NS) {
                return SEND_PATIENCE_NS - waitedNs;
            }
            long toldNs = Long.MIN_VALUE;
            for (PeerState peer : finalizing) {
                toldNs = Math.max(toldNs, vcs.get(peer.id()).closing().reportStall());
            }
            long leftNs = finalizing.isEmpty()
                    ? NO_HURRY
                    : toldNs + NOTICE_NS - progress.timers().nowNs();
            if (leftNs > 0) {
                return leftNs;
            }
            sends.forEach(Send::failIfStranded);
            // A send ends one way or the other, and that is enough for a wait for any one.
            for (Receive receive : composite ? receives : receives.subList(0, sends.isEmpty() ? 1 : 0)) {
                matcher.fail(receive, new DeviceException(DeviceException.Kind.CLOSED, explain(receive)));
            }
            return NO_HURRY;
        }

        private String explain(Receive receive) {
            String never = " without sending the message that this call waits for";
            if (receive.from() != null) {
                return receive.from() + " has called Finalize" + never;
            }
            List<PeerState> ranks =
                    Objects.requireNonNull(wildcards.get(receive.context())).finalizing();
            return ranks.size() == 1
                    ? ranks.getFirst() + " has called Finalize" + never
                    : ranks.getFirst() + " and every other rank that could send have called Finalize" + never;
        }
    }
}
