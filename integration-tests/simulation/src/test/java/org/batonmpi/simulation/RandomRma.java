package org.batonmpi.simulation;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.batonmpi.mpi.channel.Members;
import org.batonmpi.mpi.channel.RankTable;
import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.ErrorScope;
import org.batonmpi.mpi.message.SendBuffer;
import org.batonmpi.mpi.op.Builtin;
import org.batonmpi.mpi.rma.Window;
import org.batonmpi.spi.device.Device;

/** Random RMA on the real window code. Every update must be made exactly once, and a lock must exclude. */
final class RandomRma {
    private static final int CONTEXT = 32;
    private static final int TICKETS = 0;
    private static final int GUARDED = 1;
    private static final int SUMS = 2;
    private static final int SLOTS = 20_000;

    private final Simulation simulation;
    private final List<Coroutine> programs = new ArrayList<>();
    private final long[][] windows;
    private final long[][] expected;
    private final Set<List<Long>> tickets = new HashSet<>();

    RandomRma(Simulation simulation) {
        this.simulation = simulation;
        windows = new long[simulation.ranks.size()][SLOTS];
        expected = new long[simulation.ranks.size()][SLOTS];
        for (SimulatedRank rank : simulation.ranks) {
            programs.add(new Coroutine(rank, device -> run(device, rank.number)));
        }
    }

    void step() {
        simulation.any(programs).resume();
    }

    boolean hasEnded() {
        return programs.stream().allMatch(program -> program.ended);
    }

    void check() {
        assertArrayEquals(expected, windows, "an update was lost or made twice");
    }

    private void run(Device device, int rank) {
        RankTable side = new RankTable(Members.world(device), new int[] {CONTEXT});
        ErrorScope errors = new ErrorScope(device, reason -> {}, ErrorScope.Handler.RETURN);
        Window window = new Window(
                new Communicator(new Owner(new SendBuffer(device)), errors, side, side, rank),
                windows[rank],
                SLOTS * 8L,
                8,
                false,
                false);
        for (int epochs = simulation.random.nextInt(1, 6); epochs > 0; epochs--) {
            int target = simulation.random.nextInt(windows.length);
            boolean exclusive = simulation.oneIn(2);
            window.epochs().lock(target, exclusive, false);
            if (exclusive) {
                increment(window, target);
            }
            takeTicket(window, target);
            add(window, target);
            window.epochs().unlock(target);
            simulation.count("rma epochs", 1);
        }
        window.close();
    }

    private record Owner(SendBuffer sendBuffer) implements Communicator.Owner {
        @Override
        public void failCollectives(Communicator communicator, String reason) {
            throw new AssertionError(reason);
        }
    }

    private void increment(Window window, int target) {
        long[] value = {-1};
        window.get(value, 1, Type.LONG, target, GUARDED, 1, Type.LONG, null);
        window.epochs().flush(target, true);
        value[0]++;
        window.put(value, 1, Type.LONG, target, GUARDED, 1, Type.LONG);
        expected[target][GUARDED]++;
    }

    private void takeTicket(Window window, int target) {
        long[] ticket = {-1};
        window.accumulate(
                new long[] {1},
                1,
                Type.LONG,
                ticket,
                1,
                Type.LONG,
                target,
                TICKETS,
                1,
                Builtin.SUM.on(Type.LONG),
                null);
        window.epochs().flush(target, true);
        expected[target][TICKETS]++;
        assertTrue(ticket[0] >= 0 && tickets.add(List.of((long) target, ticket[0])), "a ticket was given out twice");
    }

    private void add(Window window, int target) {
        long[] terms = simulation
                .random
                .longs(simulation.random.nextInt(1, simulation.oneIn(8) ? SLOTS - SUMS : 200))
                .toArray();
        int count = terms.length;
        window.accumulate(terms, count, Type.LONG, null, 0, null, target, SUMS, count, Builtin.SUM.on(Type.LONG), null);
        for (int i = 0; i < count; i++) {
            expected[target][SUMS + i] += terms[i];
        }
    }
}
