package org.batonmpi.jobs.ctl;

import java.io.IOException;
import mpi.MPI;

/** Rank 1 starts Baton late. Ends at a line of input. */
public final class LateRank {
    private LateRank() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        if (System.getenv("PMI_RANK").equals("1")) {
            Thread.sleep(2000);
        }
        MPI.Init(args);
        MPI.COMM_WORLD.barrier();
        if (MPI.COMM_WORLD.getRank() == 0) {
            System.out.println("running");
            System.in.read();
        }
        MPI.COMM_WORLD.barrier();
        MPI.Finalize();
    }
}
