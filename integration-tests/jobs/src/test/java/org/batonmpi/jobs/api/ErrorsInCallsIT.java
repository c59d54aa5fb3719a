package org.batonmpi.jobs.api;

import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ObjectInputStream;
import java.io.Serial;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import mpi.MPI;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An error cuts a call short after it has taken part, and the program catches it and carries on. */
class ErrorsInCallsIT {
    @ParameterizedTest
    @CsvSource({"allReduce, OutOfMemoryError", "sendRecv, StackOverflowError", "wait, StackOverflowError"})
    void theJobEndsAndNamesTheCause(String call, String cause) {
        Outcome outcome = TestJob.of(CarriesOn.class, 2)
                .jvm("-XX:MaxDirectMemorySize=16m")
                .args(call)
                .run();
        assertNotEquals(0, outcome.status(), outcome.toString());
        outcome.assertErr(cause);
        assertTrue(outcome.lines().contains("starting"), outcome.toString());
        assertFalse(outcome.lines().contains("went on"), outcome.toString());
    }

    /** Overflows the stack of whoever reads it. */
    static final class Bottomless implements Serializable {
        @Serial
        private static final long serialVersionUID = 1;

        @Serial
        private void readObject(ObjectInputStream in) {
            descend(1);
        }

        private static long descend(long depth) {
            return depth == 0 ? 0 : descend(depth + 1) + 1;
        }
    }

    static final class CarriesOn {
        private static final List<ByteBuffer> HOARD = new ArrayList<>();

        public static void main(String[] args) {
            MPI.Init(args);
            int rank = COMM_WORLD.getRank();
            COMM_WORLD.bcast(new int[1], 1, MPI.INT, 0);
            if (rank == 0 && args[0].equals("allReduce")) {
                exhaustDirectMemory();
            }
            System.out.println("starting");
            try {
                call(args[0], rank);
            } catch (OutOfMemoryError | StackOverflowError e) {
                HOARD.clear();
            }
            // Neither this nor the peer's wait for it can end in an error, unless the rank has failed as a whole.
            COMM_WORLD.sendRecvReplace(new int[1], 1, MPI.INT, 1 - rank, 5, 1 - rank, 5);
            System.out.println("went on");
            MPI.Finalize();
        }

        private static void call(String name, int rank) {
            Object[] out = {rank == 1 ? new Bottomless() : "harmless"};
            Object[] in = new Object[1];
            switch (name) {
                // The first reduction on a communicator takes direct memory for its operands.
                case "allReduce" -> COMM_WORLD.allReduce(new int[1], 1, MPI.INT, MPI.SUM);
                case "sendRecv" -> COMM_WORLD.sendRecv(out, 1, MPI.OBJECT, 1 - rank, 0, in, 1, MPI.OBJECT, 1 - rank, 0);
                default -> {
                    COMM_WORLD.send(out, 1, MPI.OBJECT, 1 - rank, 0);
                    COMM_WORLD.iRecv(in, 1, MPI.OBJECT, 1 - rank, 0).waitFor();
                }
            }
        }

        private static void exhaustDirectMemory() {
            for (int bytes : new int[] {1 << 20, 1 << 10}) {
                try {
                    while (true) {
                        HOARD.add(ByteBuffer.allocateDirect(bytes));
                    }
                } catch (OutOfMemoryError full) {
                    // The next, smaller size fills what is left.
                }
            }
        }
    }
}
