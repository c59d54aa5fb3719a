package org.batonmpi.jobs.ctl;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import mpi.Intracomm;
import mpi.MPI;
import org.batonmpi.Baton;

/** Passes numbered messages, small and large, round a ring until rank 0 reads a line. Any gap or damage fails it. */
public final class NumberedRing {
    private NumberedRing() {}

    public static void main(String[] args) throws InterruptedException {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.getRank();
        int size = world.getSize();
        int previous = (rank + size - 1) % size;
        CompletableFuture<?> stop =
                rank == 0 ? CompletableFuture.runAsync(NumberedRing::readLine) : new CompletableFuture<>();
        long[] out = new long[40_000];
        long[] in = new long[out.length];
        long number = 0;
        for (int[] done = {0}; done[0] == 0; number++) {
            int count = number % 5 == 0 ? out.length : 3;
            Arrays.fill(out, 0, count, number * size + rank);
            world.sendRecv(out, count, MPI.LONG, (rank + 1) % size, 0, in, in.length, MPI.LONG, previous, 0);
            for (int i = 0; i < count; i++) {
                assertEquals(number * size + previous, in[i]);
            }
            done[0] = stop.isDone() ? 1 : 0;
            world.allReduce(done, 1, MPI.INT, MPI.MAX);
            if (rank == 0 && number == 0) {
                System.out.println("running");
            }
            Thread.sleep(5);
        }
        if (rank == 0) {
            System.out.println("checked " + number + " on " + Baton.transports().routeTo(1));
        }
        MPI.Finalize();
    }

    private static void readLine() {
        try {
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).readLine();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
