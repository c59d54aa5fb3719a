package org.batonmpi.jobs.launch;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Arrays;
import java.util.SplittableRandom;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;
import org.batonmpi.Baton;

/** Passes a small and a large message round the ranks, polling as impatient programs do, and exits in its own time. */
public final class Ring {
    private Ring() {}

    public static void main(String[] args) throws InterruptedException {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.getRank();
        int size = world.getSize();
        int left = (rank + size - 1) % size;
        int salt = args.length > 0 ? Integer.parseInt(args[0]) : 0;
        for (int count : new int[] {1, 1 << 19}) {
            int[] received = new int[count];
            Request receive = world.iRecv(received, count, MPI.INT, left, 0);
            world.send(pattern(rank + salt, count), count, MPI.INT, (rank + 1) % size, 0);
            while (!receive.test()) {
                Thread.onSpinWait();
            }
            assertArrayEquals(pattern(left + salt, count), received);
        }
        int[] sum = {rank};
        world.allReduce(sum, 1, MPI.INT, MPI.SUM);
        if (rank == 0) {
            System.out.println("sum " + sum[0] + " over " + Baton.transports().routeTo(left));
        }
        SplittableRandom delays = new SplittableRandom(salt * 1000L + rank);
        Thread.sleep(delays.nextInt(30));
        MPI.Finalize();
        Thread.sleep(delays.nextInt(30));
    }

    private static int[] pattern(int seed, int count) {
        int[] values = new int[count];
        Arrays.setAll(values, i -> seed * 31 + i);
        return values;
    }
}
