package org.batonmpi.jobs.faults;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;
import org.batonmpi.Baton;
import org.batonmpi.cli.soak.ThisRank;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;

/** Floods, threads and crowds. */
class LoadIT {
    @Test
    void sendsAreBufferedWithinBoundsAndThreadsKeepTheirOrderAndCores() throws IOException {
        TestJob job = TestJob.of(Loaded.class, 2)
                .classPath(Distribution.home().resolve("lib/cli/*"))
                // Three million queued messages would take several times this heap.
                .jvm("-Xmx96m")
                .args(allowedCores("/proc/self"))
                .timeout(Duration.ofMinutes(5));
        System.out.print(job.run().assertSuccess().out());
    }

    @Test
    void eightRanksThatPollWithTestAllGetTheirTurn() {
        System.out.print(TestJob.of(Polling.class, 8).run().assertSuccess().out());
    }

    private static String allowedCores(String task) throws IOException {
        return Files.readAllLines(Path.of(task, "status")).stream()
                .filter(line -> line.startsWith("Cpus_allowed_list"))
                .findFirst()
                .orElseThrow();
    }

    static final class Loaded {
        private static final int FLOOD = 3_000_000;
        private static final long BOUND_BYTES = 34 << 20;
        private static final int BUFFERED_SENDS = 100;
        private static final int THREADS = 4;
        private static final int ROUND_TRIPS = 3000;

        private final Intracomm world = MPI.COMM_WORLD;
        private final int rank = world.getRank();

        public static void main(String[] args) throws Exception {
            MPI.Init(args);
            Loaded loaded = new Loaded();
            loaded.flood();
            for (String netmod : List.of("shm", "tcp")) {
                Baton.transports().use(netmod);
                loaded.threads(netmod, args[0]);
                MPI.COMM_WORLD.barrier();
            }
            for (String netmod : Baton.transports().available()) {
                Baton.transports().use(netmod);
                loaded.sendBeforeReceiving();
            }
            MPI.Finalize();
        }

        /** This deadlocks unless standard sends are buffered. */
        private void sendBeforeReceiving() {
            byte[] bytes = new byte[128 << 10];
            for (byte i = 0; i < BUFFERED_SENDS; i++) {
                bytes[bytes.length - 1] = i;
                world.send(bytes, bytes.length, MPI.BYTE, 1 - rank, 0);
            }
            for (byte i = 0; i < BUFFERED_SENDS; i++) {
                world.recv(bytes, bytes.length, MPI.BYTE, 1 - rank, 0);
                assertEquals(i, bytes[bytes.length - 1]);
            }
            world.barrier();
        }

        private void flood() throws InterruptedException {
            long[] word = new long[1];
            if (rank == 0) {
                for (word[0] = 0; word[0] < FLOOD; word[0]++) {
                    world.send(word, 1, MPI.LONG, 1, 0);
                }
            } else {
                awaitTheSendersStall();
                for (long expected = 0; expected < FLOOD; expected++) {
                    world.recv(word, 1, MPI.LONG, 0, 0);
                    assertEquals(expected, word[0]);
                    if (expected % 100_000 == 0) {
                        assertTrue(ThisRank.counter("unexpected.bytes") < BOUND_BYTES);
                    }
                }
            }
            world.barrier();
        }

        private void awaitTheSendersStall() throws InterruptedException {
            long queued = -1;
            while (ThisRank.counter("credit.stops") == 0 || queued != ThisRank.counter("unexpected")) {
                queued = ThisRank.counter("unexpected");
                Thread.sleep(200);
            }
            System.out.println("the flood stalled at " + queued + " messages");
        }

        private void threads(String netmod, String cores) throws Exception {
            List<Callable<String>> players = IntStream.range(0, THREADS)
                    .<Callable<String>>mapToObj(tag -> () -> play(tag))
                    .toList();
            long start = System.nanoTime();
            try (ExecutorService threads = Executors.newFixedThreadPool(THREADS)) {
                for (Future<String> played : threads.invokeAll(players)) {
                    assertEquals(cores, played.get());
                }
            }
            if (rank == 0) {
                long micros = (System.nanoTime() - start) / 1000 / ROUND_TRIPS;
                System.out.println(THREADS + " threads a rank on " + netmod + ": " + micros + " us a round trip");
            }
        }

        /** Plays ping-pong with the peer's thread of the same tag, and returns the cores that it may run on. */
        private String play(int tag) throws IOException {
            int[] ball = new int[2];
            for (int stroke = 0; stroke < 2 * ROUND_TRIPS; stroke++) {
                if (stroke % 2 == rank) {
                    world.send(new int[] {tag, stroke}, 2, MPI.INT, 1 - rank, tag);
                } else {
                    world.recv(ball, 2, MPI.INT, 1 - rank, tag);
                    assertArrayEquals(new int[] {tag, stroke}, ball);
                }
            }
            return allowedCores("/proc/thread-self");
        }
    }

    /** Passes a token round a ring, and never blocks. */
    static final class Polling {
        private static final int LAPS = 200;

        public static void main(String[] args) {
            MPI.Init(args);
            Intracomm world = MPI.COMM_WORLD;
            int rank = world.getRank();
            int size = world.getSize();
            world.barrier();
            long start = System.nanoTime();
            int[] token = {0};
            for (int hop = rank; hop < LAPS * size; hop += size) {
                if (hop != 0) {
                    poll(world.iRecv(token, 1, MPI.INT, (rank + size - 1) % size, 0));
                }
                assertEquals(hop, token[0]++);
                if (token[0] < LAPS * size) {
                    poll(world.iSend(token, 1, MPI.INT, (rank + 1) % size, 0));
                }
            }
            if (rank == 0) {
                System.out.println("polling ranks: " + (System.nanoTime() - start) / 1000 / LAPS / size + " us a hop");
            }
            MPI.Finalize();
        }

        private static void poll(Request request) {
            while (!request.test()) {
                Thread.onSpinWait();
            }
        }
    }
}
