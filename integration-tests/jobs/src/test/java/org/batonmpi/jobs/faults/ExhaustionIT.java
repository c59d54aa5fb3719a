package org.batonmpi.jobs.faults;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.Status;
import mpi.Win;
import org.batonmpi.cli.soak.ThisRank;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A rank runs out of heap, direct memory or stack, and either goes on correctly or ends the job with that cause. */
class ExhaustionIT {
    private static final int MESSAGES = 60;

    @ParameterizedTest
    @CsvSource({"shm, -XX:+UseParallelGC", "tcp, -XX:+UseG1GC"})
    void messagesThatArriveWhileMemoryIsFullAreAllReceived(String netmod, String collector) {
        Outcome outcome = TestJob.of(FullForAWhile.class, 2)
                .netmod(netmod)
                .option("--link-timeout", "1s")
                .jvm("-Xmx48m", "-XX:MaxDirectMemorySize=16m", collector)
                .run()
                .assertSuccess();

        assertEquals(List.of("heap was full", "direct memory was full", "served while computing"), outcome.lines());
        assertFalse(outcome.err().contains("thread \"baton-"), outcome::toString);
    }

    @Test
    void aHeapThatStaysFullUnderAWaitEndsTheJobAndNoPeerIsBlamed() {
        Outcome outcome = TestJob.of(FullForGood.class, 2).jvm("-Xmx48m").run().assertSuccess();

        assertEquals(2, outcome.lines().size(), outcome::toString);
        for (String line : outcome.lines()) {
            assertTrue(line.contains("rank 1 cannot go on after java.lang.OutOfMemoryError"), outcome::toString);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"shm", "tcp"})
    void callsAtTheEndOfTheStackEitherHappenOrDoNot(String netmod) {
        TestJob.of(Recursion.class, 2).netmod(netmod).run().assertSuccess();
    }

    @Test
    void aMillionPendingSendsCostTheirReceiverTensOfBytesEach() {
        TestJob.of(PendingSends.class, 2)
                .option("--unexpected-budget", "1MiB")
                .jvm("-Xmx600m")
                .run()
                .assertSuccess();
    }

    @Test
    void replayLogsShareAQuarterOfDirectMemory() {
        TestJob.of(FanOut.class, 8)
                .classPath(Distribution.home().resolve("lib/cli/*"))
                .netmod("tcp")
                .jvm("-Xmx32m", "-XX:MaxDirectMemorySize=8m", "-XX:+DisableExplicitGC")
                .run()
                .assertSuccess();
    }

    /** Takes all the memory of one kind. */
    static final class Hog {
        private static Object[] held;

        static void fill(boolean heap) {
            for (int bytes = 1 << 20; bytes >= (heap ? 16 : 64 << 10); bytes /= 16) {
                try {
                    while (true) {
                        held = new Object[] {held, heap ? new byte[bytes] : ByteBuffer.allocateDirect(bytes)};
                    }
                } catch (OutOfMemoryError expected) {
                    // Smaller pieces take what is left.
                }
            }
        }

        static void release() {
            held = null;
            System.gc();
        }

        static void pause(long nanos) {
            for (long end = System.nanoTime() + nanos; System.nanoTime() < end; ) {
                LockSupport.parkNanos(1_000_000);
            }
        }
    }

    /** A byte for each rank, through which the ranks signal without Baton and without allocating. */
    private static ByteBuffer sharedFlags() {
        Win window = new Win(8, 1, MPI.INFO_NULL, MPI.COMM_WORLD, MPI.newByteBuffer(0), Win.FLAVOR_SHARED);
        ByteBuffer flags = window.sharedQuery(0);
        flags.put(MPI.COMM_WORLD.getRank(), (byte) 0);
        awaitFlag(flags, 0, 0);
        Hog.pause(2_500_000_000L); // The shell starts a second into a job, and needs memory for that.
        MPI.COMM_WORLD.barrier();
        return flags;
    }

    private static void awaitFlag(ByteBuffer flags, int index, int value) {
        do {
            Hog.pause(1_000_000);
        } while (flags.get(index) < value);
    }

    static final class FullForAWhile {
        public static void main(String[] args) {
            MPI.Init(args);
            Win passive = new Win(new int[] {42}, 1, 1, MPI.INFO_NULL, MPI.COMM_WORLD);
            ByteBuffer flags = sharedFlags();
            if (MPI.COMM_WORLD.getRank() == 0) {
                send(flags, 1);
                send(flags, 2);
                int[] value = {0};
                awaitFlag(flags, 1, 3);
                passive.lock(MPI.LOCK_SHARED, 1, 0);
                passive.get(value, 1, MPI.INT, 1, 0L, 1, MPI.INT);
                passive.unlock(1);
                assertEquals(42, value[0]);
                flags.put(0, (byte) 3);
            } else {
                receiveAfterBeingFull(flags, 1, true);
                receiveAfterBeingFull(flags, 2, false);
                flags.put(1, (byte) 3);
                awaitFlag(flags, 0, 3);
                System.out.println("served while computing");
            }
            passive.free();
            MPI.Finalize();
        }

        private static int size(int message) {
            return message % 3 == 0 ? 100_000 : 1000;
        }

        private static void send(ByteBuffer flags, int round) {
            awaitFlag(flags, 1, round);
            Request[] sends = new Request[MESSAGES];
            for (int i = 0; i < MESSAGES; i++) {
                byte[] bytes = new byte[size(i)];
                Arrays.fill(bytes, (byte) i);
                sends[i] = MPI.COMM_WORLD.iSend(bytes, bytes.length, MPI.BYTE, 1, i);
            }
            flags.put(0, (byte) round);
            Request.waitAll(sends);
            MPI.COMM_WORLD.recv(new byte[100_000], 100_000, MPI.BYTE, 1, 0);
        }

        private static void receiveAfterBeingFull(ByteBuffer flags, int round, boolean heap) {
            byte[] bytes = new byte[100_000];
            Hog.fill(heap);
            flags.put(1, (byte) round);
            awaitFlag(flags, 0, round);
            Hog.pause(1_500_000_000);
            if (heap) {
                Hog.release();
            }
            for (int i = 0; i < MESSAGES; i++) {
                Status status = MPI.COMM_WORLD.recv(bytes, bytes.length, MPI.BYTE, 0, MPI.ANY_TAG);
                assertEquals(
                        List.of(i, size(i), (byte) i),
                        List.of(status.getTag(), status.getCount(MPI.BYTE), bytes[size(i) - 1]));
            }
            MPI.COMM_WORLD.send(bytes, bytes.length, MPI.BYTE, 0, 0);
            Hog.release();
            System.out.println(heap ? "heap was full" : "direct memory was full");
        }
    }

    static final class FullForGood {
        public static void main(String[] args) throws InterruptedException {
            MPI.Init(args);
            MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            sharedFlags();
            int other = 1 - MPI.COMM_WORLD.getRank();
            if (other == 0) {
                Thread waiter = Thread.currentThread();
                Thread.ofPlatform().daemon().start(() -> {
                    while (LockSupport.getBlocker(waiter) == null) {
                        Hog.pause(1_000_000);
                    }
                    Hog.fill(true);
                });
                try {
                    MPI.COMM_WORLD.recv(new int[1], 1, MPI.INT, other, 0);
                    throw new AssertionError("a message came");
                } catch (OutOfMemoryError expected) {
                    Hog.release();
                }
            }
            System.out.println(
                    assertThrows(MPIException.class, () -> MPI.COMM_WORLD.recv(new int[1], 1, MPI.INT, other, 0))
                            .getMessage());
            if (other == 0) {
                assertThrows(MPIException.class, MPI::Finalize);
            } else {
                MPI.Finalize();
            }
        }
    }

    /** Sends at every depth near the end of the stack, and counts the calls that returned. */
    static final class Recursion {
        private static final int[] VALUE = new int[1];
        private static int sent;
        private static int refused;

        public static void main(String[] args) throws InterruptedException {
            MPI.Init(args);
            Comm world = MPI.COMM_WORLD;
            world.sendRecvReplace(VALUE, 1, MPI.INT, 1 - world.getRank(), 0, 1 - world.getRank(), 0);
            if (world.getRank() == 0) {
                send();
                Thread small = Thread.ofPlatform().stackSize(200 << 10).start(() -> {
                    for (int i = 0; i < 10; i++) {
                        descend();
                    }
                });
                small.join();
                assertTrue(refused > 0 && sent == 11, sent + " sent and " + refused + " refused");
                world.send(VALUE, 0, MPI.INT, 1, 1);
            } else {
                int received = 0;
                while (world.recv(VALUE, 1, MPI.INT, 0, MPI.ANY_TAG).getTag() == 0) {
                    assertEquals(received++, VALUE[0]);
                }
                assertEquals(11, received);
            }
            MPI.Finalize();
        }

        @SuppressWarnings("InfiniteRecursion")
        private static void descend() {
            try {
                descend();
            } catch (StackOverflowError e) {
                refused++;
                send();
                refused--;
            }
        }

        private static void send() {
            VALUE[0] = sent;
            MPI.COMM_WORLD.send(VALUE, 1, MPI.INT, 1, 0);
            sent++;
        }
    }

    static final class PendingSends {
        private static final int COUNT = 1_000_000;

        public static void main(String[] args) {
            MPI.Init(args);
            Comm world = MPI.COMM_WORLD;
            int[] value = {1};
            long before = usedHeap();
            world.barrier();
            if (world.getRank() == 0) {
                Request[] sends = new Request[COUNT + 1];
                Arrays.setAll(sends, tag -> world.iSend(value, 1, MPI.INT, 1, tag));
                Request.waitAll(sends);
            } else {
                world.recv(value, 1, MPI.INT, 0, COUNT);
                long each = (usedHeap() - before) / COUNT;
                assertTrue(each > 20 && each < 70, each + " bytes for each pending send");
                for (int tag = 0; tag < COUNT; tag++) {
                    assertEquals(
                            tag, world.recv(value, 1, MPI.INT, 0, MPI.ANY_TAG).getTag());
                }
            }
            MPI.Finalize();
        }

        private static long usedHeap() {
            System.gc();
            return ManagementFactory.getMemoryPoolMXBeans().stream()
                    .filter(pool -> pool.getType() == MemoryType.HEAP)
                    .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                    .sum();
        }
    }

    static final class FanOut {
        public static void main(String[] args) {
            MPI.Init(args);
            Comm world = MPI.COMM_WORLD;
            byte[] bytes = new byte[100_000];
            for (int round = 0; round < 30; round++) {
                for (int peer = 1; peer < world.getSize(); peer++) {
                    if (world.getRank() == 0) {
                        Arrays.fill(bytes, (byte) round);
                        world.send(bytes, bytes.length, MPI.BYTE, peer, 0);
                    } else if (world.getRank() == peer) {
                        world.recv(bytes, bytes.length, MPI.BYTE, 0, 0);
                        assertEquals(round, bytes[bytes.length - 1]);
                    }
                }
            }
            if (world.getRank() == 0) {
                assertTrue(ThisRank.counter("replay.refusals") > 0);
                assertTrue(ThisRank.counter("replay.bytes") <= (2 << 20) + 100_000);
            }
            MPI.Finalize();
        }
    }
}
