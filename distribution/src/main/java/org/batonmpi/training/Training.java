package org.batonmpi.training;

import java.nio.DoubleBuffer;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;

/** Makes, on two ranks, the calls that most programs make, so that a recording JVM loads their classes. */
public final class Training {
    private static final int LARGE = 1 << 16;

    private Training() {}

    /** Runs one rank. */
    public static void main(String[] args) {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int other = 1 - world.getRank();
        for (int count : new int[] {1, LARGE}) {
            double[] array = new double[count];
            DoubleBuffer buffer = MPI.newDoubleBuffer(count);
            Request.waitAll(new Request[] {
                world.iRecv(buffer, count, MPI.DOUBLE, other, 0),
                world.iSend(DoubleBuffer.wrap(array), count, MPI.DOUBLE, other, 0)
            });
            world.sendRecv(buffer, count, MPI.DOUBLE, other, 0, array, count, MPI.DOUBLE, other, 0);
            world.bcast(array, count, MPI.DOUBLE, 0);
            world.allReduce(array, count, MPI.DOUBLE, MPI.SUM);
            world.reduce(array, count, MPI.DOUBLE, MPI.MAX, 0);
        }
        world.gather(new int[1], 1, MPI.INT, new int[2], 1, MPI.INT, 0);
        world.barrier();
        System.out.printf("rank %d of %d on %s%n", world.getRank(), world.getSize(), MPI.getProcessorName());
        MPI.Finalize();
    }
}
