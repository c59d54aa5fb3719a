package org.batonmpi.jobs.api;

import static mpi.MPI.COMM_WORLD;
import static org.batonmpi.jobs.api.Scenarios.assertFails;
import static org.batonmpi.jobs.api.Scenarios.partner;
import static org.batonmpi.jobs.api.Scenarios.rank;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.management.ManagementFactory;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.MPI;
import mpi.Message;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;

/** Point-to-point calls that are used rightly, between pairs of ranks. */
public final class MessageScenarios {
    private MessageScenarios() {}

    public static void everyKindOfBufferTalksToEveryOther() {
        try (Arena confined = Arena.ofConfined()) {
            List<Supplier<Object>> kinds = List.of(
                    () -> new int[3],
                    () -> MPI.slice(new int[5], 2),
                    () -> MPI.newIntBuffer(3),
                    () -> confined.allocate(12, 4));
            for (Supplier<Object> from : kinds) {
                for (Supplier<Object> to : kinds) {
                    Object out = from.get();
                    Object in = to.get();
                    view(out).setAtIndex(ValueLayout.JAVA_INT, 2, 70 + rank());
                    Request.waitAll(new Request[] {
                        COMM_WORLD.iRecv(in, 3, MPI.INT, partner(), 1), COMM_WORLD.iSend(out, 3, MPI.INT, partner(), 1)
                    });
                    assertEquals(70 + partner(), view(in).getAtIndex(ValueLayout.JAVA_INT, 2));
                }
            }
        }
    }

    private static MemorySegment view(Object buffer) {
        return switch (buffer) {
            case int[] array -> MemorySegment.ofArray(array);
            case IntBuffer nio -> MemorySegment.ofBuffer(nio);
            default -> (MemorySegment) buffer;
        };
    }

    public static void nullProcessAndNullRequestsCompleteAtOnce() {
        COMM_WORLD.send(new int[1], 1, MPI.INT, MPI.PROC_NULL, 0);
        Status status =
                COMM_WORLD.iRecv(new int[1], 1, MPI.INT, MPI.PROC_NULL, 0).waitStatus();
        assertEquals(
                List.of(MPI.PROC_NULL, MPI.ANY_TAG, 0),
                List.of(status.getSource(), status.getTag(), status.getCount(MPI.INT)));
        Request[] none = {MPI.REQUEST_NULL, null};
        assertEquals(MPI.UNDEFINED, Request.waitAny(none));
        assertEquals(MPI.UNDEFINED, Request.testAnyStatus(none).getIndex());
        assertNull(Request.waitSome(none));
        assertTrue(Request.testAll(none));
    }

    public static void persistentRequestsReadTheBufferAtEachStart() {
        int[] out = new int[1];
        int[] in = new int[1];
        Prequest[] both = {
            COMM_WORLD.recvInit(in, 1, MPI.INT, partner(), 2), COMM_WORLD.sSendInit(out, 1, MPI.INT, partner(), 2)
        };
        for (out[0] = 0; out[0] < 5; out[0]++) {
            Prequest.startAll(both);
            assertFails(MPI.ERR_REQUEST, both[0]::start, "active");
            Request.waitAll(both);
            assertEquals(out[0], in[0]);
            assertFalse(both[0].isNull());
        }
        both[0].free();
        assertTrue(both[0].isNull());
    }

    public static void aClaimedMessageIsHiddenFromOtherReceives() {
        COMM_WORLD.send(new int[] {1, 1}, 2, MPI.INT, partner(), Integer.MAX_VALUE);
        COMM_WORLD.send(new int[] {2}, 1, MPI.INT, partner(), Integer.MAX_VALUE);
        Message message = new Message();
        assertEquals(2, message.mProbe(partner(), MPI.ANY_TAG, COMM_WORLD).getCount(MPI.INT));
        int[] in = new int[2];
        assertEquals(
                Integer.MAX_VALUE,
                COMM_WORLD.recv(in, 2, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG).getTag());
        assertArrayEquals(new int[] {2, 0}, in);
        message.mRecv(in, 2, MPI.INT);
        assertArrayEquals(new int[] {1, 1}, in);
        assertTrue(message.isNull());
    }

    public static void unmatchedOperationsCanBeCancelled() {
        for (Request request : List.of(
                COMM_WORLD.iRecv(new int[1], 1, MPI.INT, partner(), 3),
                COMM_WORLD.isSend(new int[1], 1, MPI.INT, partner(), 4))) {
            assertFalse(request.test());
            request.cancel();
            assertTrue(request.waitStatus().isCancelled());
        }
    }

    public static void waitAnyPassesOverAFreedRequest() {
        Request[] requests = {
            COMM_WORLD.iRecv(null, 0, MPI.INT, partner(), 5), COMM_WORLD.iRecv(null, 0, MPI.INT, partner(), 6)
        };
        requests[0].free();
        COMM_WORLD.sSend(null, 0, MPI.INT, partner(), 5);
        COMM_WORLD.send(null, 0, MPI.INT, partner(), 6);
        assertEquals(1, Request.waitAny(requests));
    }

    public static void bufferedSendsAreChargedUntilTheyLeave() {
        int size = 1 << 20;
        byte[] space = new byte[size + MPI.BSEND_OVERHEAD];
        byte[] data = new byte[size];
        COMM_WORLD.bSend(data, 1, MPI.BYTE, partner(), 7);
        assertEquals(1, COMM_WORLD.recv(data, size, MPI.BYTE, partner(), 7).getCount(MPI.BYTE));
        assertFails(MPI.ERR_BUFFER, () -> COMM_WORLD.bSend(data, size, MPI.BYTE, partner(), 7), "no buffer");
        MPI.attachBuffer(space);
        data[size - 1] = 9;
        COMM_WORLD.bSend(data, size, MPI.BYTE, partner(), 7);
        data[size - 1] = 0;
        assertFails(MPI.ERR_BUFFER, () -> COMM_WORLD.bSend(data, size, MPI.BYTE, partner(), 7), "0 free");
        COMM_WORLD.barrier();
        COMM_WORLD.recv(data, size, MPI.BYTE, partner(), 7);
        assertEquals(9, data[size - 1]);
        assertSame(space, MPI.detachBuffer());
    }

    public static void replacingSendsWhatTheBufferHeld() {
        int[] data = new int[300_000];
        Arrays.fill(data, rank());
        COMM_WORLD.sendRecvReplace(data, data.length, MPI.INT, partner(), 8, partner(), 8);
        assertTrue(Arrays.stream(data).allMatch(value -> value == partner()));
    }

    public static void aBackwardTypeReachesIntoWhatASliceWasCutFrom() {
        Datatype backwards = Datatype.createVector(3, 1, -1, MPI.INT);
        backwards.commit();
        int[] out = {1, 2, 3, 4, 5, 6};
        int[] in = new int[3];
        COMM_WORLD.sendRecv(MPI.slice(out, 2), 1, backwards, partner(), 11, in, 3, MPI.INT, partner(), 11);
        assertArrayEquals(new int[] {3, 2, 1}, in);
        int[] all = new int[6];
        COMM_WORLD.allToAll(MPI.slice(out, 2), 1, backwards, all, 3, MPI.INT);
        assertArrayEquals(rank() == 0 ? new int[] {3, 2, 1, 3, 2, 1} : new int[] {6, 5, 4, 6, 5, 4}, all);
        assertFails(MPI.ERR_BUFFER, () -> COMM_WORLD.send(MPI.slice(in, 1), 1, backwards, partner(), 11));
    }

    public static void aProbeCountsObjects() {
        for (int count : new int[] {0, 1, 2, 3, 100, 1025}) {
            Object[] out = IntStream.range(0, count).mapToObj(i -> "item " + i).toArray();
            Request sent = COMM_WORLD.iSend(out, count, MPI.OBJECT, partner(), 9);
            String[] in = new String[COMM_WORLD.probe(partner(), 9).getCount(MPI.OBJECT)];
            assertEquals(
                    count,
                    COMM_WORLD.recv(in, in.length, MPI.OBJECT, partner(), 9).getCount(MPI.OBJECT));
            assertArrayEquals(out, in);
            sent.waitFor();
        }
    }

    public static void mpiJavaSendsCopyDuringTheCall() {
        int[] data = new int[300_000];
        data[data.length - 1] = 5;
        Request sent = COMM_WORLD.Isend(data, 0, data.length, MPI.INT, partner(), 10);
        data[data.length - 1] = 6;
        COMM_WORLD.Barrier();
        assertEquals(data.length, COMM_WORLD.Recv(data, 0, data.length, MPI.INT, partner(), 10).count);
        assertEquals(5, data[data.length - 1]);
        sent.Wait();
    }

    public static void aThousandVirtualThreadsAreAnsweredInReverse() throws Exception {
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            CountDownLatch started = new CountDownLatch(1000);
            List<Future<Integer>> answers = IntStream.range(0, 1000)
                    .mapToObj(tag -> threads.submit(() -> {
                        int[] in = new int[1];
                        started.countDown();
                        COMM_WORLD.recv(in, 1, MPI.INT, partner(), tag);
                        return in[0];
                    }))
                    .toList();
            started.await();
            for (int tag = 999; tag >= 0; tag--) {
                COMM_WORLD.send(new int[] {-tag}, 1, MPI.INT, partner(), tag);
                assertEquals(-tag, answers.get(tag).get());
            }
        }
    }

    public static void callsAllocateOnlyWhatTheyReturn() {
        ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long[] data = new long[1];
        int rounds = 2000;
        long least = Long.MAX_VALUE;
        // The least of several passes, since the first ones also link and warm the code.
        for (int pass = 0; pass < 200 && least > 2L * rounds * 96; pass++) {
            long before = thread.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < rounds; i++) {
                Request receive = MPI.COMM_SELF.iRecv(data, 1, MPI.LONG, 0, 0);
                MPI.COMM_SELF.send(data, 1, MPI.LONG, 0, 0);
                receive.waitFor();
                MPI.COMM_SELF.iSend(data, 0, MPI.LONG, MPI.PROC_NULL, 0).waitFor();
            }
            least = Math.min(least, thread.getCurrentThreadAllocatedBytes() - before);
        }
        assertTrue(least <= 2L * rounds * 96, least / rounds + " bytes for two requests");
    }
}
