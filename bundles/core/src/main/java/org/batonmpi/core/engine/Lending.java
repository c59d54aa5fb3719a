package org.batonmpi.core.engine;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.batonmpi.core.match.Envelope;
import org.batonmpi.core.match.PostedQueue;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.netmod.Offload;
import org.jspecify.annotations.Nullable;

/**
 * Lends posted receives to netmods that match tags. An engine has one from its first path with {@link Offload}.
 *
 * <p>A lent receive stays in the posted queue, so the core's order remains the authority. It is lent only if every
 * older receive that could take the same message is lent to the same list, and whoever else wants it must withdraw it
 * first. If that fails, it has its message: it leaves the queue and waits for the netmod's report.
 */
final class Lending {
    /** One receive in a netmod's hands. */
    static final class Loan {
        private final int number;
        private long order;
        private @Nullable Receive receive;
        private @Nullable Path path;

        private Loan(int number) {
            this.number = number;
        }
    }

    private final Engine engine;
    private final List<Loan> loans = new ArrayList<>();
    private final Pool<Loan> spare = new Pool<>(Offload.MAX_LOANS);

    /** A path whose list serves every peer, if there is one; looked for again when the paths have changed. */
    private @Nullable Path common;

    private boolean commonIsKnown;

    private long lent;
    private long matched;
    private long withdrawn;
    private long recalled;
    private long races;

    Lending(Engine engine) {
        this.engine = engine;
    }

    /** Lends the newest receive of a queue, if it may be. */
    void offer(Receive receive, PostedQueue<Receive> queue) {
        Path path = receive.from != null ? onlyPath(receive.from) : commonPath();
        Offload offload = path == null ? null : path.offload;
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
        receive.loan = loan;
        if (tryLend(offload, path, loan.number, receive)) {
            lent++;
        } else {
            end(loan, receive);
        }
    }

    private boolean tryLend(Offload offload, Path path, int number, Receive receive) {
        int context = Envelope.context(receive.envelope);
        int tag = Envelope.tag(receive.envelope);
        try {
            return offload.tryLend(
                    number, context, receive.source, tag, receive.data, receive.offset, receive.capacity);
        } catch (RuntimeException | LinkageError e) {
            engine.cutover.breakAll(path.transport, "the netmod threw " + e);
            return false;
        }
    }

    /** Returns the path of a pair that is not swapping. */
    private static @Nullable Path onlyPath(Vc vc) {
        return vc.route.paths.size() == 1 ? vc.open : null;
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
        for (Vc vc : engine.contacted) {
            List<Path> paths = vc.route.paths;
            if (!vc.isSelf() && !paths.isEmpty()) {
                if (paths.size() > 1 || (found != null && found.offload != paths.getFirst().offload)) {
                    return null;
                }
                found = paths.getFirst();
            }
        }
        return found;
    }

    private static boolean isLendable(Receive receive) {
        MemorySegment memory = receive.data.segment();
        return receive.kind == Receive.Kind.RECEIVE
                && memory != null
                && Transfers.isFixed(receive.data)
                && !memory.isReadOnly()
                && receive.capacity <= memory.byteSize() - receive.offset;
    }

    /** A long queue is not searched, so that the cost of a receive does not grow with its depth. */
    private static boolean isShadowed(Receive receive, PostedQueue<Receive> queue, Offload offload) {
        if (queue.size() > Offload.MAX_LOANS) {
            return true;
        }
        for (Receive older = queue.before(receive); older != null; older = queue.before(older)) {
            Loan loan = older.loan;
            if (overlap(older, receive) && (loan == null || loan.path == null || loan.path.offload != offload)) {
                return true;
            }
        }
        return false;
    }

    private static boolean overlap(Receive one, Receive other) {
        return Envelope.context(one.envelope) == Envelope.context(other.envelope)
                && overlap(one.source, other.source)
                && overlap(Envelope.tag(one.envelope), Envelope.tag(other.envelope));
    }

    private static boolean overlap(int one, int other) {
        return one == other || one == Device.ANY || other == Device.ANY;
    }

    /** Makes a receive the core's own. If it has its message already, takes it out of the queue and returns false. */
    boolean reclaim(Receive receive) {
        Loan loan = receive.loan;
        if (loan == null) {
            return true;
        }
        if (withdraw(loan)) {
            withdrawn++;
            end(loan, receive);
            return true;
        }
        races++;
        dequeue(receive);
        return false;
    }

    /** Goes on from a lent receive that a message has taken from the queue, to the oldest that it can really have. */
    @Nullable
    Receive firstFree(Receive taken, long envelope, int source) {
        Receive receive = taken;
        while (receive != null && !reclaim(receive)) {
            receive = engine.inbox.posted.of(envelope).take(envelope, source);
        }
        return receive;
    }

    private boolean withdraw(Loan loan) {
        Path path = loan.path;
        if (path == null || path.offload == null) {
            throw new IllegalStateException("loan " + loan.number + " has ended");
        }
        try {
            return path.offload.withdraw(loan.number);
        } catch (RuntimeException | LinkageError e) {
            engine.cutover.breakAll(path.transport, "the netmod threw " + e);
            return false;
        }
    }

    /** Takes everything back before a path comes or goes. What has landed is reported first, while it still can be. */
    void recall() {
        commonIsKnown = false;
        List<Loan> out = new ArrayList<>(loans);
        // The newest first: a message must not find a newer receive in the list once an older one has left it.
        out.sort(Comparator.comparingLong(loan -> -loan.order));
        for (Loan loan : out) {
            Receive receive = loan.receive;
            if (receive != null && receive.isQueued() && reclaim(receive)) {
                recalled++;
            }
        }
        for (Loan loan : out) {
            if (loan.path != null) {
                collect(loan, loan.path.transport);
            }
        }
    }

    private void collect(Loan loan, Transport transport) {
        try {
            engine.work += transport.endpoint().poll();
        } catch (RuntimeException | LinkageError e) {
            engine.cutover.breakAll(transport, "the netmod threw " + e);
        }
        Receive receive = loan.receive;
        if (receive != null) {
            String text = "netmod " + transport.name + " neither gave back a receive nor reported its message";
            engine.cutover.breakAll(transport, text);
            end(loan, receive);
            engine.inbox.end(receive, new DeviceException(DeviceException.Kind.OTHER, text));
        }
    }

    /** Ends the loan that a message has landed in, and returns its receive. */
    Receive onMatched(Path path, int number) {
        Loan loan = loans.get(number);
        Receive receive = loan.receive;
        if (receive == null || loan.path == null || loan.path.offload != path.offload) {
            throw new IllegalStateException("a message landed in a receive that was not lent");
        }
        matched++;
        dequeue(receive);
        end(loan, receive);
        return receive;
    }

    private void dequeue(Receive receive) {
        if (receive.isQueued()) {
            engine.inbox.posted.of(receive.envelope).remove(receive);
        }
    }

    private void end(Loan loan, Receive receive) {
        receive.loan = null;
        loan.receive = null;
        loan.path = null;
        spare.give(loan);
    }

    void count(Map<String, Long> counters) {
        counters.put("offload.lent", lent);
        counters.put("offload.matched", matched);
        counters.put("offload.withdrawn", withdrawn);
        counters.put("offload.recalled", recalled);
        counters.put("offload.races", races);
    }
}
