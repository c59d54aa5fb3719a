package org.batonmpi.jobs.ctl;

import mpi.MPI;

/** Two ranks that each wait for the other's tag 7, after sending tag 3. */
public final class BothReceive {
    private BothReceive() {}

    public static void main(String[] args) {
        MPI.Init(args);
        int other = 1 - MPI.COMM_WORLD.getRank();
        MPI.COMM_WORLD.send(new int[2], 2, MPI.INT, other, 3);
        System.out.println("sent");
        MPI.COMM_WORLD.recv(new int[1], 1, MPI.INT, other, 7);
        MPI.Finalize();
    }
}
