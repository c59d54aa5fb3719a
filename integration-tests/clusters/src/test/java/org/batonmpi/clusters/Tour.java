package org.batonmpi.clusters;

import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.io.IOException;
import mpi.MPI;
import org.batonmpi.Baton;

/** Exchanges messages, then again on each netmod that the arguments name. Rank 0 prints its routes each time. */
public final class Tour {
    private Tour() {}

    public static void main(String[] args) throws IOException {
        MPI.Init(args);
        Traffic traffic = new Traffic();
        traffic.round(() -> {});
        report(traffic);
        for (String step : args) {
            switch (step) {
                case "abort" -> {
                    if (MPI.COMM_WORLD.getRank() == 1) {
                        MPI.COMM_WORLD.abort(7);
                    }
                    MPI.COMM_WORLD.barrier();
                }
                case "pause" -> {
                    if (MPI.COMM_WORLD.getRank() == 0) {
                        assertNotEquals(-1, System.in.read());
                    }
                    MPI.COMM_WORLD.barrier();
                }
                default -> {
                    traffic.round(() -> Baton.transports().use(step));
                    report(traffic);
                }
            }
        }
        MPI.Finalize();
    }

    static void report(Traffic traffic) {
        if (MPI.COMM_WORLD.getRank() == 0) {
            System.out.println(traffic.routes());
        }
        MPI.COMM_WORLD.barrier();
    }
}
