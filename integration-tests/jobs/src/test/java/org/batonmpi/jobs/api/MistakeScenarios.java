package org.batonmpi.jobs.api;

import static mpi.MPI.COMM_WORLD;
import static org.batonmpi.jobs.api.Scenarios.assertFails;
import static org.batonmpi.jobs.api.Scenarios.partner;
import static org.batonmpi.jobs.api.Scenarios.rank;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.Arena;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import mpi.Comm;
import mpi.Info;
import mpi.MPI;
import mpi.Request;
import mpi.Status;
import org.batonmpi.Baton;

/** Mistakes in a program, each of which gets a clear error and harms nothing. */
public final class MistakeScenarios {
    private MistakeScenarios() {}

    public static void badArgumentsAreNamedAndNothingIsSent() {
        int[] ten = new int[10];
        assertFails(MPI.ERR_BUFFER, () -> COMM_WORLD.send(ten, 11, MPI.INT, partner(), 0), "11", "10");
        assertFails(MPI.ERR_BUFFER, () -> COMM_WORLD.recv(MPI.newIntBuffer(10), 11, MPI.INT, partner(), 0), "11", "10");
        assertFails(MPI.ERR_BUFFER, () -> COMM_WORLD.Isend(ten, 5, 6, MPI.INT, partner(), 0));
        assertFails(MPI.ERR_BUFFER, () -> COMM_WORLD.sendInit(ten, 11, MPI.INT, partner(), 0));
        assertFails(
                MPI.ERR_BUFFER,
                () -> COMM_WORLD.sendRecv(ten, 1, MPI.INT, partner(), 0, new int[1], 2, MPI.INT, partner(), 0));
        assertFails(
                MPI.ERR_TYPE, () -> COMM_WORLD.send(new double[4], 1, MPI.INT, partner(), 0), "double[]", "MPI.INT");
        assertFails(MPI.ERR_COUNT, () -> COMM_WORLD.iSend(ten, -1, MPI.INT, partner(), 0), "-1");
        assertFails(MPI.ERR_RANK, () -> COMM_WORLD.send(ten, 1, MPI.INT, 99, 0), "destination", "99");
        assertFails(MPI.ERR_RANK, () -> COMM_WORLD.send(ten, 1, MPI.INT, MPI.ANY_SOURCE, 0));
        assertFails(MPI.ERR_RANK, () -> COMM_WORLD.iProbe(-7, 0), "source");
        assertFails(MPI.ERR_TAG, () -> COMM_WORLD.send(ten, 1, MPI.INT, partner(), MPI.ANY_TAG));
        assertFails(MPI.ERR_ROOT, () -> COMM_WORLD.bcast(ten, 1, MPI.INT, 99));
        COMM_WORLD.send(null, 0, MPI.INT, partner(), 1);
        assertEquals(
                1, COMM_WORLD.recv(null, 0, MPI.INT, partner(), MPI.ANY_TAG).getTag());
    }

    public static void aLongMessageIsCutAtTheCount() {
        for (int length : new int[] {20, 1 << 20}) {
            int[] out = new int[length];
            Arrays.fill(out, 7);
            int[] in = new int[12];
            Request sent = COMM_WORLD.iSend(out, length, MPI.INT, partner(), 2);
            assertFails(MPI.ERR_TRUNCATE, () -> COMM_WORLD.recv(in, 10, MPI.INT, partner(), 2));
            sent.waitFor();
            assertArrayEquals(new int[] {7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 0, 0}, in);
        }
    }

    public static void aShortMessageLeavesTheRestAlone() {
        List<Function<Request[], Status>> completions = List.of(
                r -> r[0].waitStatus(),
                r -> r[0].testStatus(),
                r -> r[0].getStatus(),
                r -> r[0].Wait(),
                r -> r[0].Test(),
                Request::waitAnyStatus,
                Request::testAnyStatus,
                Request::Waitany,
                Request::Testany,
                r -> first(Request.waitAllStatus(r)),
                r -> first(Request.testAllStatus(r)),
                r -> first(Request.waitSomeStatus(r)),
                r -> first(Request.testSomeStatus(r)),
                r -> first(Request.Waitall(r)),
                r -> first(Request.Testsome(r)));
        for (Function<Request[], Status> completion : completions) {
            int[] in = new int[100];
            Arrays.fill(in, -1);
            Request[] receive = {COMM_WORLD.iRecv(in, 100, MPI.INT, partner(), 3)};
            COMM_WORLD.send(new int[3], 3, MPI.INT, partner(), 3);
            Status status;
            do {
                status = completion.apply(receive);
            } while (status == null);
            assertEquals(3, status.getCount(MPI.INT));
            assertEquals(partner(), status.getSource());
            assertEquals(-97, Arrays.stream(in).sum());
        }
    }

    private static Status first(Status[] statuses) {
        return statuses == null || statuses.length == 0 ? null : statuses[0];
    }

    public static void aDroppedSendStillArrives() {
        int length = 1 << 18;
        DoubleBuffer out = MPI.newDoubleBuffer(length).put(length - 1, 2.5);
        COMM_WORLD.iSend(out, length, MPI.DOUBLE, partner(), 4).free();
        out = null;
        System.gc();
        COMM_WORLD.barrier();
        double[] in = new double[length];
        COMM_WORLD.recv(in, length, MPI.DOUBLE, partner(), 4);
        assertEquals(2.5, in[length - 1]);
    }

    @SuppressWarnings("MustBeClosedChecker") // Closing too early is the mistake under test.
    public static void anArenaClosedUnderAReceiveIsAnError() {
        for (Arena arena : List.of(Arena.ofShared(), Arena.ofConfined())) {
            Request receive = COMM_WORLD.iRecv(arena.allocate(64), 64, MPI.BYTE, partner(), 5);
            arena.close();
            COMM_WORLD.barrier();
            COMM_WORLD.send(new byte[64], 64, MPI.BYTE, partner(), 5);
            assertFails(MPI.ERR_BUFFER, receive::waitFor);
        }
    }

    public static void freedAndNullHandlesAreRefused() {
        Comm copy = COMM_WORLD.dup();
        copy.free();
        assertTrue(copy.isNull());
        assertFails(MPI.ERR_COMM, copy::barrier, "freed");
        assertFails(MPI.ERR_COMM, COMM_WORLD::free);
        assertFails(MPI.ERR_GROUP, MPI.GROUP_NULL::getSize);
        assertFails(MPI.ERR_RANK, () -> COMM_WORLD.getGroup().incl(new int[] {0, 0}), "twice");
        assertFails(MPI.ERR_INFO_NOKEY, () -> new Info().delete("colour"), "colour");
        assertFails(MPI.ERR_KEYVAL, () -> COMM_WORLD.getAttr(MPI.KEYVAL_INVALID));
        assertFails(MPI.ERR_OTHER, () -> MPI.Init(new String[0]), "already");
    }

    public static void anUnknownNetmodLeavesTheRoutesAlone() {
        String before = Baton.transports().routeTo(partner());
        assertFails(MPI.ERR_OTHER, () -> Baton.transports().use("pigeon"), "pigeon", "tcp");
        assertEquals(before, Baton.transports().routeTo(partner()));
        assertEquals("self", Baton.transports().routeTo(rank()));
        assertEquals(
                Baton.transports().available(),
                List.copyOf(Baton.transports().describe().keySet()));
    }
}
