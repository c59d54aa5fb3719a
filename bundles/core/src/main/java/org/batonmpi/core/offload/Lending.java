package org.batonmpi.core.offload;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.batonmpi.core.lmt.Payloads;
import org.batonmpi.core.match.PostedQueue;
import org.batonmpi.core.message.PostedReceives;
import org.batonmpi.core.message.Receive;
import org.batonmpi.core.message.ReceiveOffload;
import org.batonmpi.core.path.Path;
import org.batonmpi.core.path.Transport;
import org.batonmpi.core.peer.PeerState;
import org.batonmpi.core.progress.Poller;
import org.batonmpi.core.util.Pool;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.netmod.Offload;
import org.jspecify.annotations.Nullable;

/**
 * Lends posted receives to netmods that match tags.
 *
 * <p>A receive is lent only if every older receive that could take the same message is lent to the same list, and
 * whoever else wants it must withdraw it first. If that fails, it has its message: it leaves the queue and waits for the
 * netmod's report.
 */
public final class Lending implements ReceiveOffload {
    /** One receive in a netmod's hands. Pooled. */
    private static final class Loan {
        final int number;
        long order;

        @Nullable
        Receive receive;

        @Nullable
        Path path;

        Loan(int number) {
            this.number = number;
        }
    }

    private final PostedReceives posted;
    private final Poller poller;
    private final List<Loan> loans = new ArrayList<>();
    private final Pool<Loan> spare = new Pool<>(Offload.MAX_LOANS);
    private final IdentityHashMap<Receive, Loan> byReceive = new IdentityHashMap<>();
    private final Map<PeerState, List<Path>> paths = new LinkedHashMap<>();

    /** Whether any path has had the capability. Until then this class costs a receive two comparisons. */
    private boolean offered;

    /** A path whose list serves every peer, if there is one; looked for again when the paths have changed. */
    private @Nullable Path common;

    private boolean commonIsKnown;
    private long lent;
    private long matched;
    private long withdrawn;
    private long recalled;
    private long races;

    public Lending(PostedReceives posted, Poller poller) {
        this.posted = posted;
        this.poller = poller;
    }

    @Override
    public void onPosted(Receive receive, PostedQueue<Receive> queue) {
        if (offered) {
            offer(receive, queue);
        }
    }

    private void offer(Receive receive, PostedQueue<Receive> queue) {
        PeerState from = receive.from();
        Path path = from != null ? onlyPath(from) : commonPath();
        Offload offload = path == null ? null : path.offload();
        if (path == null || offload == null || !isLendable(receive) || isShadowed(receive, queue, offload)) {
            return;
        }
        Loan loan = spare.take();
        if (loan == null) {
            if (loans.size() == Offload.MAX_LOANS) {
                return;
            }
            loan = new Loan(loans.size());
            loans.add(loan);
        }
        loan.receive = receive;
        loan.path = path;
        loan.order = lent;
        byReceive.put(receive, loan);
        if (tryLend(offload, path, loan.number, receive)) {
            lent++;
        } else {
            end(loan);
        }
    }

    private static boolean tryLend(Offload offload, Path path, int number, Receive receive) {
        try {
            return offload.tryLend(
                    number,
                    receive.context(),
                    receive.source(),
                    receive.tag(),
                    receive.data(),
                    receive.offset(),
                    receive.capacity());
        } catch (RuntimeException | LinkageError e) {
            path.transport().onThrown(e);
            return false;
        }
    }

    /** Returns the path of a pair that is not swapping. */
    private @Nullable Path onlyPath(PeerState peer) {
        List<Path> own = paths.get(peer);
        return own != null && own.size() == 1 && own.getFirst().state() == Path.State.OPEN ? own.getFirst() : null;
    }

    private @Nullable Path commonPath() {
        if (!commonIsKnown) {
            commonIsKnown = true;
            common = findCommonPath();
        }
        return common;
    }

    /** A message from this process itself, or from a new peer, finds the receive in the queue and withdraws it. */
    private @Nullable Path findCommonPath() {
        Path found = null;
        for (List<Path> own : paths.values()) {
            Path first = own.getFirst();
            if (!first.peer().isSelf()) {
                if (own.size() > 1 || (found != null && found.offload() != first.offload())) {
                    return null;
                }
                found = first;
            }
        }
        return found;
    }

    private static boolean isLendable(Receive receive) {
        MemorySegment memory = receive.data().segment();
        return receive.kind() == Receive.Kind.RECEIVE
                && memory != null
                && Payloads.isFixed(receive.data())
                && !memory.isReadOnly()
                && receive.capacity() <= memory.byteSize() - receive.offset();
    }

    /** A long queue is not searched, so that the cost of a receive does not grow with its depth. */
    private boolean isShadowed(Receive receive, PostedQueue<Receive> queue, Offload offload) {
        if (queue.size() > Offload.MAX_LOANS) {
            return true;
        }
        for (Receive older = receive.previous(); older != null; older = older.previous()) {
            if (overlap(older, receive) && !isLentTo(older, offload)) {
                return true;
            }
        }
        return false;
    }

    private boolean isLentTo(Receive receive, Offload offload) {
        Loan loan = byReceive.get(receive);
        return loan != null && loan.path != null && loan.path.offload() == offload;
    }

    private static boolean overlap(Receive one, Receive other) {
        return one.context() == other.context()
                && overlap(one.source(), other.source())
                && overlap(one.tag(), other.tag());
    }

    private static boolean overlap(int one, int other) {
        return one == other || one == Device.ANY || other == Device.ANY;
    }

    @Override
    public boolean reclaim(Receive receive) {
        return !offered || withdraw(receive);
    }

    private boolean withdraw(Receive receive) {
        Loan loan = byReceive.get(receive);
        if (loan == null) {
            return true;
        }
        if (tryWithdraw(Objects.requireNonNull(loan.path), loan.number)) {
            withdrawn++;
            end(loan);
            return true;
        }
        races++;
        posted.dequeue(receive);
        return false;
    }

    private static boolean tryWithdraw(Path path, int number) {
        try {
            return Objects.requireNonNull(path.offload()).withdraw(number);
        } catch (RuntimeException | LinkageError e) {
            path.transport().onThrown(e);
            return false;
        }
    }

    @Override
    public void onPathAdded(Path path) {
        recall();
        offered |= path.offload() != null;
        List<Path> own = new ArrayList<>(paths.getOrDefault(path.peer(), List.of()));
        own.add(path);
        paths.put(path.peer(), own);
    }

    @Override
    public void onPathRemoved(Path path) {
        recall();
        List<Path> own = paths.get(path.peer());
        if (own != null && own.remove(path) && own.isEmpty()) {
            paths.remove(path.peer());
        }
    }

    /** Takes everything back before a path comes or goes. What has landed is reported first, while it still can be. */
    private void recall() {
        commonIsKnown = false;
        common = null;
        if (byReceive.isEmpty()) {
            return;
        }
        List<Loan> out = new ArrayList<>(loans);
        // The newest first: a message must not find a newer receive in the list once an older one has left it.
        out.sort(Comparator.comparingLong(loan -> -loan.order));
        for (Loan loan : out) {
            Receive receive = loan.receive;
            if (receive != null && receive.isQueued() && withdraw(receive)) {
                recalled++;
            }
        }
        for (Loan loan : out) {
            if (loan.path != null) {
                collect(loan, loan.path.transport());
            }
        }
    }

    private void collect(Loan loan, Transport transport) {
        transport.poll();
        poller.countWork();
        Receive receive = loan.receive;
        if (receive != null) {
            String text = "netmod " + transport.name() + " neither gave back a receive nor reported its message";
            transport.breakPaths(text);
            end(loan);
            posted.end(receive, new DeviceException(DeviceException.Kind.OTHER, text));
        }
    }

    @Override
    public Receive onLanded(Path path, int number) {
        Loan loan = loans.get(number);
        Receive receive = loan.receive;
        if (receive == null || loan.path == null || loan.path.offload() != path.offload()) {
            throw new IllegalStateException("a message landed in a receive that was not lent");
        }
        matched++;
        posted.dequeue(receive);
        end(loan);
        return receive;
    }

    private void end(Loan loan) {
        byReceive.remove(loan.receive);
        loan.receive = null;
        loan.path = null;
        spare.give(loan);
    }

    @Override
    public void count(Map<String, Long> counters) {
        counters.put("offload.lent", lent);
        counters.put("offload.matched", matched);
        counters.put("offload.withdrawn", withdrawn);
        counters.put("offload.recalled", recalled);
        counters.put("offload.races", races);
    }
}
