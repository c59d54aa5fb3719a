package org.batonmpi.clusters;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import mpi.Intracomm;
import mpi.MPI;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;

/** What a rank holds depends on the peers that it contacts, not on the size of the job. */
class ScaleIT {
    /** Talks to two neighbours, or with the argument "all" to everybody, and prints what it holds. */
    public static final class Neighbours {
        public static void main(String[] args) throws IOException {
            MPI.Init(args);
            Intracomm world = MPI.COMM_WORLD;
            int rank = world.getRank();
            int size = world.getSize();
            long[] before = holdings();
            int[] received = new int[1];
            for (int distance = 1; distance < (args.length > 0 ? size : 2); distance++) {
                int left = (rank + size - distance) % size;
                world.sendRecv(
                        new int[] {rank}, 1, MPI.INT, (rank + distance) % size, 0, received, 1, MPI.INT, left, 0);
                assertEquals(left, received[0]);
            }
            long[] after = holdings();
            System.out.println(before[0] + " " + after[0] + " " + before[1] + " " + after[1]);
            MPI.Finalize();
        }

        /** Returns the number of sockets, and the proportional set size in KiB. */
        private static long[] holdings() throws IOException {
            long sockets = 0;
            for (File descriptor : new File("/proc/self/fd").listFiles()) {
                sockets += isSocket(descriptor.toPath()) ? 1 : 0;
            }
            String memory = Files.readAllLines(Path.of("/proc/self/smaps_rollup")).stream()
                    .filter(line -> line.startsWith("Pss:"))
                    .findFirst()
                    .orElseThrow();
            return new long[] {sockets, Long.parseLong(memory.split(" +")[1])};
        }

        private static boolean isSocket(Path descriptor) {
            try {
                return Files.readSymbolicLink(descriptor).toString().startsWith("socket:");
            } catch (IOException closedMeanwhile) {
                return false;
            }
        }
    }

    @Test
    void sixtyFourRanksConnectOnlyToTheirNeighbours() {
        List<String> lines = TestJob.of(Neighbours.class, 64)
                .timeout(Duration.ofMinutes(6))
                .run()
                .assertSuccess()
                .lines();
        assertEquals(64, lines.size());
        for (String line : lines) {
            int sockets = Integer.parseInt(line.split(" ")[1]);
            assertTrue(sockets >= 2 && sockets <= 12, line);
        }
    }
}
