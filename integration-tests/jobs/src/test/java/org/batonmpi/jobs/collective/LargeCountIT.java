package org.batonmpi.jobs.collective;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import mpi.Intracomm;
import mpi.MPI;
import org.batonmpi.harness.TestJob;
import org.batonmpi.harness.Tools;
import org.junit.jupiter.api.Test;

class LargeCountIT {
    @Test
    void movesAndReducesArraysOverTwoGibibytes() {
        com.sun.management.OperatingSystemMXBean system =
                (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        Tools.require(system.getTotalMemorySize() > 7L << 30, "7 GiB of memory");
        // The heap has no room for a second copy, so nothing can be staged.
        List<String> lines = TestJob.of(Ranks.class, 2)
                .jvm("-Xmx3g", "-Xmn128m")
                .timeout(Duration.ofMinutes(5))
                .run()
                .assertSuccess()
                .lines();
        assertEquals(List.of("checked", "checked"), lines);
    }

    static final class Ranks {
        private static final int COUNT = 300_000_000;

        public static void main(String[] args) {
            MPI.Init(args);
            Intracomm world = MPI.COMM_WORLD;
            int rank = world.getRank();
            double[] values = new double[COUNT];
            if (rank == 0) {
                Arrays.setAll(values, i -> i);
            }
            world.bcast(values, COUNT, MPI.DOUBLE, 0);
            expect(values, 1);
            world.allReduce(values, COUNT, MPI.DOUBLE, MPI.SUM);
            expect(values, 2);
            if (rank == 1) {
                Arrays.fill(values, 0, COUNT / 2, 0);
            }
            world.gather(values, COUNT / 2, MPI.DOUBLE, 1);
            expect(values, 2);
            if (rank == 0) {
                Arrays.fill(values, 0);
                assertEquals(
                        COUNT,
                        world.recv(MemorySegment.ofArray(values), 8L * COUNT, MPI.BYTE, 1, 0)
                                .getCount(MPI.DOUBLE));
                expect(values, 2);
            } else {
                world.send(values, COUNT, MPI.DOUBLE, 0, 0);
            }
            System.out.println("checked");
            MPI.Finalize();
        }

        private static void expect(double[] values, double factor) {
            for (int i = 0; i < values.length; i++) {
                if (values[i] != factor * i) {
                    throw new AssertionError("element " + i + " is " + values[i]);
                }
            }
        }
    }
}
