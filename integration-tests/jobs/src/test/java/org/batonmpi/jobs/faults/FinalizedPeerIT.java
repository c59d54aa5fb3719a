package org.batonmpi.jobs.faults;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.Win;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Waits that only a rank in {@code Finalize} could end, and waits that look like those and are not. */
class FinalizedPeerIT {
    @ParameterizedTest
    @ValueSource(strings = {"shm", "tcp"})
    void suchWaitsFailAndEverythingElseStillWorks(String netmod) {
        assertEquals(
                List.of("checked"),
                TestJob.of(Waits.class, 3).netmod(netmod).run().assertSuccess().lines());
    }

    @Test
    void anExceptionBehindFinallyIsShownAlthoughAnotherRankComputes() {
        Outcome outcome = TestJob.of(Finally.class, 3).run().assertErr("IllegalStateException: bad input");

        assertNotEquals(0, outcome.status());
    }

    @Test
    void aReceiveFromAnySourceFailsOnceNobodyIsLeftToSend() {
        TestJob.of(AnySource.class, 3).run().assertSuccess();
    }

    private static void assertNames(String rank, Executable wait) {
        String message = assertThrows(MPIException.class, wait).getMessage();
        assertTrue(message.contains(rank) && message.contains("called Finalize"), message);
    }

    static final class Waits {
        private static final int LARGE = 1 << 20;

        public static void main(String[] args) {
            MPI.Init(args);
            Intracomm world = MPI.COMM_WORLD;
            world.setErrhandler(MPI.ERRORS_RETURN);
            Win window = new Win(new int[] {world.getRank()}, 1, 1, MPI.INFO_NULL, world);
            window.setErrhandler(MPI.ERRORS_RETURN);
            if (world.getRank() == 0) {
                failHopelessWaits(world, window);
                finishOtherWaits(world, window);
                System.out.println("checked");
            } else if (world.getRank() == 1) {
                world.send(new int[] {7}, 1, MPI.INT, 0, 7);
                world.iSend(new int[LARGE], LARGE, MPI.INT, 0, 8).free();
                world.iRecv(new int[LARGE], LARGE, MPI.INT, 0, 9).free();
            } else {
                world.recv(new int[1], 1, MPI.INT, 0, 0);
                ExhaustionIT.Hog.pause(1_500_000_000);
                world.send(new int[1], 1, MPI.INT, 0, 0);
            }
            MPI.Finalize();
        }

        private static void failHopelessWaits(Intracomm world, Win window) {
            int[] value = {0};
            assertNames("rank 1", () -> world.recv(value, 1, MPI.INT, 1, 0));
            assertNames("rank 1", () -> world.probe(1, 0));
            assertNames("rank 1", () -> world.iRecv(value, 1, MPI.INT, 1, 0).waitFor());
            assertNames("rank 1", () -> world.sSend(value, 1, MPI.INT, 1, 0));
            assertNames("rank 1", () -> world.send(new int[LARGE], LARGE, MPI.INT, 1, 0));
            assertNames("rank 1", () -> window.start(world.getGroup().incl(new int[] {1}), 0));
        }

        private static void finishOtherWaits(Intracomm world, Win window) {
            int[] value = {0};
            Request unanswered = world.iRecv(new int[1], 1, MPI.INT, 1, 0);
            world.send(value, 1, MPI.INT, 2, 0);
            assertEquals(1, Request.waitAny(new Request[] {unanswered, world.iRecv(value, 1, MPI.INT, 2, 0)}));
            assertFalse(unanswered.test());
            unanswered.cancel();
            assertTrue(unanswered.waitStatus().isCancelled());

            world.recv(value, 1, MPI.INT, 1, 7);
            assertEquals(7, value[0]);
            assertEquals(LARGE, world.recv(new int[LARGE], LARGE, MPI.INT, 1, 8).getCount(MPI.INT));
            world.send(new int[LARGE], LARGE, MPI.INT, 1, 9);
            world.send(value, 1, MPI.INT, 1, 10);
            window.lock(MPI.LOCK_SHARED, 1, 0);
            window.get(value, 1, MPI.INT, 1, 0L, 1, MPI.INT);
            window.unlock(1);
            assertEquals(1, value[0]);

            assertNames("rank", () -> world.iBarrier().waitFor());
            assertNames("rank", () -> world.allReduce(value, 1, MPI.INT, MPI.SUM));
        }
    }

    static final class Finally {
        public static void main(String[] args) throws InterruptedException {
            MPI.Init(args);
            try {
                switch (MPI.COMM_WORLD.getRank()) {
                    case 0 -> MPI.COMM_WORLD.recv(new int[1], 1, MPI.INT, 1, 0);
                    case 1 -> throw new IllegalStateException("bad input");
                    default -> new CountDownLatch(1).await();
                }
            } finally {
                MPI.Finalize();
            }
        }
    }

    static final class AnySource {
        public static void main(String[] args) throws InterruptedException {
            MPI.Init(args);
            Intracomm world = MPI.COMM_WORLD;
            world.setErrhandler(MPI.ERRORS_RETURN);
            if (world.getRank() == 0) {
                Thread helper = Thread.ofPlatform().daemon().start(() -> {
                    ExhaustionIT.Hog.pause(4_000_000_000L);
                    world.send(new int[1], 1, MPI.INT, 0, 0);
                });
                assertEquals(
                        0, world.recv(new int[1], 1, MPI.INT, MPI.ANY_SOURCE, 0).getSource());
                helper.join();
                assertNames("rank 1 and every other", () -> world.recv(new int[1], 1, MPI.INT, MPI.ANY_SOURCE, 0));
            }
            MPI.Finalize();
        }
    }
}
