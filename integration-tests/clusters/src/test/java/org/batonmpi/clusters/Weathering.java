package org.batonmpi.clusters;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import org.batonmpi.Baton;
import org.batonmpi.cli.soak.MixedTraffic;
import org.batonmpi.cli.soak.SocketBreaker;
import org.batonmpi.cli.soak.ThisRank;
import org.batonmpi.spi.device.Snapshot;

/** Ranks that keep mixed traffic going, and take orders from rank 0's input. Each order is answered with "done". */
final class Weathering {
    /** What a test can ask for. */
    enum Order {
        /** Reset one rank's connections in the middle of each of {@link #RESETS} rounds. */
        RESET,
        /** Swap to the next netmod, say "flowing", and go on until a path has been replaced. */
        OUTLAST,
        END
    }

    static final int RESETS = 190;
    private static final int RESETS_A_NETMOD = 12;
    private static final List<String> NETMODS = List.of("tcp", "portals4", "llc", "mxm");

    private final Intracomm world = MPI.COMM_WORLD;
    private final int rank = world.getRank();
    private final MixedTraffic traffic = new MixedTraffic(8, 50_000);
    private final Set<Integer> ports;
    private int swaps;

    private Weathering() {
        int[] all = new int[world.getSize()];
        world.allGather(new int[] {ThisRank.port()}, 1, MPI.INT, all, 1, MPI.INT);
        ports = IntStream.of(all).boxed().collect(Collectors.toSet());
    }

    public static void main(String[] args) throws IOException {
        MPI.Init(args);
        new Weathering().obey(new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)));
        MPI.Finalize();
    }

    private void obey(BufferedReader input) throws IOException {
        traffic.round(() -> {});
        for (int[] order = {-1}; order[0] != Order.END.ordinal(); ) {
            order[0] = rank == 0 ? Order.valueOf(input.readLine()).ordinal() : -1;
            world.bcast(order, 1, MPI.INT, 0);
            switch (Order.values()[order[0]]) {
                case RESET -> reset();
                case OUTLAST -> outlast();
                case END -> report();
            }
            say("done");
        }
    }

    private void reset() {
        double[] pausesMs = new double[RESETS];
        for (int i = 0; i < RESETS; i++) {
            int index = i;
            if (i % RESETS_A_NETMOD == 0) {
                swap();
            }
            long before = sum(Snapshot.Route::failovers);
            traffic.round(() -> {
                boolean mine = index % world.getSize() == rank;
                while (mine && SocketBreaker.breakConnections(ports, true) == 0) {
                    Thread.yield();
                }
                long start = System.nanoTime();
                world.barrier();
                pausesMs[index] = mine ? (System.nanoTime() - start) / 1e6 : 0;
            });
            assertTrue(sum(Snapshot.Route::failovers) > before, "reset " + i + " broke nothing");
        }
        world.allReduce(pausesMs, RESETS, MPI.DOUBLE, MPI.MAX);
        Arrays.sort(pausesMs);
        say(String.format(
                "figures: from a reset to the end of a barrier: median %.1f ms, 90%% %.1f ms, worst %.1f ms",
                pausesMs[RESETS / 2], pausesMs[RESETS * 9 / 10], pausesMs[RESETS - 1]));
    }

    private void outlast() {
        swap();
        traffic.round(() -> {});
        long before = sum(Snapshot.Route::failovers);
        say("flowing");
        do {
            traffic.round(() -> {});
        } while (sum(Snapshot.Route::failovers) == before);
        traffic.round(() -> {});
    }

    private void swap() {
        String netmod = NETMODS.get(swaps++ % NETMODS.size());
        for (int turn = 0; turn < world.getSize(); turn++) {
            try {
                if (turn == rank) {
                    Baton.transports().use(netmod);
                }
            } catch (MPIException e) {
                // A pair may be going back, just now, to a netmod that it had set aside.
                assertTrue(e.getMessage().contains("cannot use " + netmod), e::toString);
            }
            world.barrier();
        }
    }

    private void report() {
        long replayed = sum(Snapshot.Route::retransmissions);
        assertTrue(replayed > 0, "no break lost a packet");
        say("figures: " + sum(Snapshot.Route::failovers) / 2 + " paths replaced, " + replayed + " packets sent again");
    }

    private long sum(java.util.function.ToLongFunction<Snapshot.Route> counter) {
        long[] total = {ThisRank.total(counter)};
        world.allReduce(total, 1, MPI.LONG, MPI.SUM);
        return total[0];
    }

    private void say(String line) {
        if (rank == 0) {
            System.out.println(line);
        }
    }
}
