package org.batonmpi.jobs.faults;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import org.batonmpi.Baton;
import org.batonmpi.Transports;
import org.batonmpi.cli.soak.MixedTraffic;
import org.batonmpi.cli.soak.ThisRank;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.TestJob;
import org.batonmpi.jobs.fabrics.Offloading;
import org.batonmpi.spi.device.Snapshot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.osgi.framework.BundleException;

/** Swaps between real processes. */
class SwapsIT {
    private static final List<String> NETMODS = List.of("shm", "tcp", "portals4", "llc", "mxm");

    @TempDir
    Path directory;

    private TestJob job(Class<?> main, int ranks) {
        return TestJob.of(main, ranks)
                .classPath(Distribution.home().resolve("lib/cli/*"))
                .args(directory.toString())
                .timeout(Duration.ofMinutes(5));
    }

    @Test
    void aThousandSwapsFromBothEndsLeaveEveryOperationIntact() {
        System.out.print(job(Storm.class, 2).args("1000").run().assertSuccess().out());
    }

    @ParameterizedTest
    @EnumSource
    void swapsLeaveLentReceivesIntact(Offloading providers) {
        String out = job(Storm.class, 2)
                .args("200")
                .option(providers.options())
                .run()
                .assertSuccess()
                .out();
        assertTrue(out.matches("(?s).* [1-9][0-9]* lent receives recalled.*"), out);
    }

    @Test
    void aFailedUseMovesNothingAndAMissingRouteEndsInAnError() {
        job(Refusals.class, 3).option("--route-timeout", "3s").run().assertSuccess();
    }

    /** Keeps a core busy, without a call of MPI, until another rank makes the file. */
    private static void computeUntil(Path signal) {
        while (!Files.exists(signal)) {
            assertTrue(new SplittableRandom().doubles(10_000).sum() > 0);
            Thread.yield();
        }
    }

    private static void raise(Path signal) {
        try {
            Files.createFile(signal);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static final class Storm {
        private static final int RESTARTS = 10;
        private static final int CALLS_A_ROUND = 15;
        private static final int LARGEST_WORDS = 1 << 21;

        private final Intracomm world = MPI.COMM_WORLD;
        private final Transports transports = Baton.transports();
        private final SplittableRandom random = new SplittableRandom(world.getRank());
        private final Set<String> used = new HashSet<>();
        private long superseded;

        public static void main(String[] args) {
            MPI.Init(args);
            new Storm().run(Path.of(args[0]), Integer.parseInt(args[1]));
            MPI.Finalize();
        }

        private void run(Path directory, int swaps) {
            MixedTraffic traffic = new MixedTraffic(1, LARGEST_WORDS);
            long[] counts = new long[3];
            while (counts[0] < 2L * swaps || counts[1] < RESTARTS || counts[2] == 0) {
                traffic.round(this::swapFromBothEnds);
                counts = new long[] {ThisRank.total(Snapshot.Route::swaps), ThisRank.counter("lmt.restarts"), superseded
                };
                world.allReduce(counts, counts.length, MPI.LONG, MPI.SUM);
            }
            for (int computing = 0; computing < 2; computing++) {
                Path signal = directory.resolve("swapped" + computing);
                traffic.round(world.getRank() == computing ? () -> computeUntil(signal) : () -> swapAlone(signal));
            }
            assertEquals(Set.copyOf(NETMODS), used);
            if (world.getRank() == 0) {
                System.out.printf(
                        "%d swaps, %d transfers restarted, %d requests superseded, %d failovers, %d lent receives recalled%n",
                        counts[0] / 2,
                        counts[1],
                        counts[2],
                        ThisRank.total(Snapshot.Route::failovers),
                        ThisRank.counter("offload.recalled"));
            }
        }

        private void swapFromBothEnds() {
            for (int call = 0; call < CALLS_A_ROUND; call++) {
                String netmod = NETMODS.get(random.nextInt(NETMODS.size()));
                try {
                    transports.use(netmod);
                    used.add(transports.routeTo(1 - world.getRank()));
                } catch (MPIException e) {
                    assertTrue(e.getMessage().contains("superseded"), e::toString);
                    superseded++;
                }
                world.barrier();
            }
            assertOutstanding();
            world.barrier();
        }

        private void swapAlone(Path signal) {
            for (int call = 0; call < 4 * NETMODS.size(); call++) {
                String netmod = NETMODS.get(call % NETMODS.size());
                transports.use(netmod);
                assertEquals(netmod, transports.routeTo(1 - world.getRank()));
            }
            raise(signal);
        }

        private static void assertOutstanding() {
            Snapshot now = ThisRank.snapshot();
            Predicate<Snapshot.Entry> large = entry -> entry.bytes() >= LARGEST_WORDS;
            assertTrue(now.posted().stream().anyMatch(large), now::toString);
            assertTrue(now.unexpected().stream().anyMatch(large), now::toString);
            assertTrue(now.sends().stream().anyMatch(large), now::toString);
            assertTrue(now.sends().stream().anyMatch(send -> send.kind().startsWith("synchronous")), now::toString);
        }
    }

    static final class Refusals {
        private final Intracomm world = MPI.COMM_WORLD;
        private final Transports transports = Baton.transports();
        private final MixedTraffic traffic = new MixedTraffic(2, 50_000);

        public static void main(String[] args) throws BundleException {
            MPI.Init(args);
            MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            Refusals refusals = new Refusals();
            refusals.onePeerLacksTheNetmod();
            refusals.noNetmodIsLeft(Path.of(args[0], "restored"));
            MPI.Finalize();
        }

        private void onePeerLacksTheNetmod() throws BundleException {
            if (world.getRank() == 2) {
                ThisRank.bundleOf("llc").stop();
            }
            traffic.round(() -> {});
            traffic.round(() -> {
                if (world.getRank() == 0) {
                    long swaps = ThisRank.total(Snapshot.Route::swaps);
                    String message = assertThrows(MPIException.class, () -> transports.use("llc"))
                            .getMessage();
                    assertTrue(message.contains("cannot use llc: rank 2"), message);
                    assertEquals(swaps, ThisRank.total(Snapshot.Route::swaps));
                }
            });
            assertEquals("auto", transports.preferred());
            assertEquals("shm", transports.routeTo((world.getRank() + 1) % world.getSize()));
            world.barrier();
        }

        private void noNetmodIsLeft(Path restored) throws BundleException {
            if (world.getRank() == 0) {
                computeUntil(restored.resolveSibling("idle1"));
                computeUntil(restored.resolveSibling("idle2"));
                for (String netmod : List.of("tcp", "portals4", "llc", "mxm", "shm")) {
                    ThisRank.bundleOf(netmod).stop();
                }
                String message = assertThrows(MPIException.class, () -> world.sSend(new long[1], 1, MPI.LONG, 1, 0))
                        .getMessage();
                assertTrue(message.contains("no netmod has reached rank 1") && message.contains("for 3s"), message);
                ThisRank.bundleOf("tcp").start();
                assertEquals("tcp", transports.routeTo(1));
                raise(restored);
            } else {
                raise(restored.resolveSibling("idle" + world.getRank()));
                while (!Files.exists(restored)) {
                    LockSupport.parkNanos(10_000_000);
                }
            }
            // The failed send has the tag of this round's first messages: it must not turn up among them.
            traffic.round(() -> {});
        }
    }
}
