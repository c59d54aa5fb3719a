package org.batonmpi.jobs.launch;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.batonmpi.harness.HostedJob;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.TestJob;
import org.batonmpi.pmi.LauncherService;
import org.batonmpi.spi.process.Job;
import org.batonmpi.spi.process.ProcessManager;
import org.batonmpi.spi.process.Spawner;
import org.junit.jupiter.api.Test;

/** The contract of {@link ProcessManager} under {@code baton run}, without MPI above it. */
class ProcessManagerIT {
    public static final class Values {
        public static void main(String[] args) throws Exception {
            ProcessManager manager = new LauncherService();
            Job job = manager.job();
            assertEquals(0, manager.nextSession());
            for (int length : new int[] {0, 479, 480, 481, 50_000}) {
                manager.put("v" + length, bytes(job.rank(), length));
            }
            Thread.currentThread().interrupt();
            manager.barrier();
            assertTrue(Thread.interrupted());
            int other = 1 - job.rank();
            for (int length : new int[] {0, 479, 480, 481, 50_000}) {
                assertArrayEquals(bytes(other, length), manager.get(other, "v" + length));
            }
            assertThrows(IOException.class, () -> manager.get(other, "absent"));
            talksDuringABarrier(manager);
            manager.finish();

            // What an updated bundle does: a new service in the same process.
            ProcessManager successor = new LauncherService();
            assertEquals(job, successor.job());
            assertEquals(1, successor.nextSession());
            successor.barrier();
            successor.finish();
        }

        /** Rank 1 enters the barrier only once rank 0 has published a name from inside it. */
        private static void talksDuringABarrier(ProcessManager manager) throws Exception {
            Spawner names = manager.spawner();
            if (manager.job().rank() == 0) {
                try (ExecutorService other = Executors.newSingleThreadExecutor()) {
                    Future<?> barrier = other.submit(() -> {
                        manager.barrier();
                        return null;
                    });
                    assertThrows(TimeoutException.class, () -> barrier.get(100, TimeUnit.MILLISECONDS));
                    names.publish("a name = x", "a port\n");
                    barrier.get();
                }
                assertThrows(IOException.class, () -> names.publish("a name = x", "another"));
                names.unpublish("a name = x");
                assertNull(names.lookup("a name = x"));
            } else {
                while (!"a port\n".equals(names.lookup("a name = x"))) {
                    Thread.sleep(5);
                }
                manager.barrier();
            }
        }

        private static byte[] bytes(int seed, int length) {
            byte[] bytes = new byte[length];
            new Random(seed).nextBytes(bytes);
            return bytes;
        }
    }

    public static final class Survivor {
        public static void main(String[] args) throws Exception {
            ProcessManager manager = new LauncherService();
            manager.barrier();
            System.out.println("ready " + manager.job().rank());
            if (manager.job().rank() == 1) {
                Thread.sleep(Long.MAX_VALUE);
            }
            manager.barrier();
            CompletableFuture<Integer> dead = new CompletableFuture<>();
            manager.onFailure(dead::complete);
            System.out.println("lost " + dead.get());
            manager.finish();
        }
    }

    public static final class Parent {
        public static void main(String[] args) throws Exception {
            ProcessManager manager = new LauncherService();
            Job job = manager.job();
            if (job.parentPort() != null) {
                System.out.println(job.rank() + "/" + job.size() + " " + job.application() + " " + job.parentPort()
                        + " " + List.of(args) + " "
                        + System.getProperty("user.dir").equals("/"));
            } else {
                Spawner spawner = manager.spawner();
                List<Spawner.Program> missing =
                        List.of(child(1, Map.of()), new Spawner.Program(List.of("no-such-program"), 1, Map.of()));
                assertTrue(assertThrows(IOException.class, () -> spawner.spawn(missing, "p"))
                        .getMessage()
                        .contains("no-such-program"));
                spawner.spawn(List.of(child(2, Map.of()), child(1, Map.of("wdir", "/"))), "the port");
            }
            manager.finish();
        }

        private static Spawner.Program child(int ranks, Map<String, String> info) {
            return new Spawner.Program(List.of("java", Parent.class.getName(), "a=b c", ""), ranks, info);
        }
    }

    @Test
    void sharesValuesAndNamesAndOutlivesItsService() {
        TestJob.of(Values.class, 2).run().assertSuccess();
    }

    @Test
    void survivorsPassBarriersAndHearWhoDied() {
        try (Running job = TestJob.of(Survivor.class, 3).option("--keep-going").start()) {
            job.awaitLine("ready 1");
            job.rank(1).destroyForcibly();
            Outcome outcome = job.await().assertSuccess().assertErr("rank 1 was killed by SIGKILL");
            assertEquals(2, Collections.frequency(outcome.lines(), "lost 1"), outcome::toString);
        }
    }

    @Test
    void spawnsSeveralProgramsAsOneJob() {
        assertEquals(
                List.of(
                        "0/3 0 the port [a=b c, ] false",
                        "1/3 0 the port [a=b c, ] false",
                        "2/3 1 the port [a=b c, ] true"),
                TestJob.of(Parent.class, 1).run().assertSuccess().lines().stream()
                        .sorted()
                        .toList());
    }

    @Test
    void onlyTheOwnerReachesTheLauncherAndDamagedRequestsDoNoHarm() throws IOException {
        try (HostedJob job = TestJob.of(Values.class, 1).startHosted()) {
            Path socket = Path.of(job.properties().get("org.batonmpi.pmi.PMI_SOCKET"));
            assertEquals("rwx------", PosixFilePermissions.toString(Files.getPosixFilePermissions(socket.getParent())));
            String[] words = {
                "cmd=put",
                "cmd=get",
                "cmd=init",
                "cmd=abort",
                "cmd=barrier_in",
                "mcmd=spawn",
                "endcmd",
                "\n",
                "\n",
                " ",
                " ",
                "key=k",
                "value=",
                "rank=-1",
                "rank=99999999999",
                "pid=1",
                "argcnt=2147483647",
                "execname=*",
                "=",
                "\0"
            };
            Random random = new Random(6);
            for (int round = 0; round < 300; round++) {
                String text =
                        random.ints(12, 0, words.length).mapToObj(i -> words[i]).collect(Collectors.joining());
                try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
                    channel.write(StandardCharsets.UTF_8.encode(text + "\n"));
                }
            }
            ProcessManager manager = new LauncherService();
            manager.barrier();
            manager.finish();
            assertEquals(List.of(), job.await().assertSuccess().err().lines().toList());
        }
    }
}
