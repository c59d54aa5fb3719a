package org.batonmpi.clusters;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;
import mpi.Status;
import org.batonmpi.Baton;

/** Numbered messages between every two ranks, received from any source. */
final class Traffic {
    private static final int[] LENGTHS = {2, 1000, 100_000};

    private final Intracomm world = MPI.COMM_WORLD;
    private final int rank = world.getRank();
    private final int size = world.getSize();
    private int round;

    /** Runs one round, with {@code midway} called while its messages are under way. */
    void round(Runnable midway) {
        List<Request> sends = new ArrayList<>();
        for (int length : LENGTHS) {
            for (int peer = 0; peer < size; peer++) {
                sends.add(world.iSend(pattern(rank, length), length, MPI.INT, peer, round));
            }
        }
        midway.run();
        int[] seen = new int[size];
        int[] buffer = new int[LENGTHS[LENGTHS.length - 1]];
        for (int i = 0; i < sends.size(); i++) {
            Status status = world.recv(buffer, buffer.length, MPI.INT, MPI.ANY_SOURCE, round);
            int source = status.getSource();
            assertArrayEquals(
                    pattern(source, LENGTHS[seen[source]++]), Arrays.copyOf(buffer, status.getCount(MPI.INT)));
        }
        Request.waitAll(sends.toArray(Request[]::new));
        round++;
    }

    /** Returns the netmod that leads to each rank. */
    String routes() {
        return IntStream.range(0, size).mapToObj(Baton.transports()::routeTo).collect(Collectors.joining(" "));
    }

    private int[] pattern(int source, int length) {
        int[] values = new int[length];
        Arrays.setAll(values, i -> (source * 1009 + round) * 31 + i);
        return values;
    }
}
