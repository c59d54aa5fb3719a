package org.batonmpi.jobs.api;

import static mpi.MPI.COMM_WORLD;
import static org.batonmpi.jobs.api.Scenarios.assertFails;
import static org.batonmpi.jobs.api.Scenarios.partner;
import static org.batonmpi.jobs.api.Scenarios.rank;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Prequest;
import mpi.Request;
import org.junit.jupiter.api.function.Executable;

/** Data that is sent as one type and received as another, on two ranks. */
public final class TypeScenarios {
    private static final ByteBuffer OUT = MPI.newByteBuffer(1 << 21);
    private static final ByteBuffer IN = MPI.newByteBuffer(1 << 21);

    private TypeScenarios() {}

    private static void assertMismatch(Executable call) {
        assertFails(MPI.ERR_TYPE, call, "sent MPI.FLOAT", "MPI.INT");
    }

    private static Datatype struct(Datatype... fields) {
        int[] places = IntStream.range(0, fields.length).map(i -> 16 * i).toArray();
        Datatype type = Datatype.createStruct(IntStream.of(places).map(_ -> 1).toArray(), places, fields);
        type.commit();
        return type;
    }

    private static void exchange(int sent, Datatype sendType, int room, Datatype type) {
        COMM_WORLD.sendRecv(OUT, sent, sendType, partner(), 0, IN, room, type, partner(), 0);
    }

    private static void poll(Supplier<Boolean> done) {
        while (!done.get()) {
            Thread.yield();
        }
    }

    public static void everyReceiveRefusesAnotherType() {
        Message message = new Message();
        List<Executable> receives = List.of(
                () -> COMM_WORLD.recv(IN, 1 << 18, MPI.INT, partner(), 0),
                () -> COMM_WORLD.recv(IN, 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG),
                () -> COMM_WORLD.Recv(new int[1 << 18], 0, 1 << 18, MPI.INT, partner(), 0),
                () -> COMM_WORLD.sendRecv(OUT, 0, MPI.INT, MPI.PROC_NULL, 0, IN, 1 << 18, MPI.INT, partner(), 0),
                () -> {
                    message.mProbe(partner(), 0, COMM_WORLD);
                    message.mRecv(IN, 1 << 18, MPI.INT);
                },
                () -> {
                    Prequest request = COMM_WORLD.recvInit(IN, 1 << 18, MPI.INT, partner(), 0);
                    request.start();
                    request.waitFor();
                });
        for (int count : new int[] {2, 10_000, 1 << 18}) {
            for (Executable receive : receives) {
                Request send = COMM_WORLD.iSend(OUT, count, MPI.FLOAT, partner(), 0);
                assertMismatch(receive);
                send.waitFor();
            }
        }
    }

    public static void everyCompletionRefusesAnotherType() {
        List<Consumer<Request[]>> completions = List.of(
                one -> one[0].waitStatus(),
                one -> one[0].Wait(),
                one -> poll(one[0]::test),
                one -> poll(() -> one[0].getStatus() != null),
                one -> poll(() -> Request.testAll(one)),
                one -> poll(() -> Request.Testany(one) != null),
                one -> poll(() -> Request.testSome(one).length > 0),
                Request::waitAll,
                Request::Waitall,
                Request::waitAny,
                Request::waitSome);
        for (Consumer<Request[]> completion : completions) {
            Request[] one = {COMM_WORLD.iRecv(IN, 1, MPI.INT, partner(), 0)};
            COMM_WORLD.send(OUT, 1, MPI.FLOAT, partner(), 0);
            assertMismatch(() -> completion.accept(one));
        }
    }

    public static void everySendTellsItsType() {
        List<Runnable> sends = List.of(
                () -> COMM_WORLD.bSend(OUT, 1, MPI.FLOAT, partner(), 0),
                () -> COMM_WORLD.sSend(OUT, 1, MPI.FLOAT, partner(), 0),
                () -> COMM_WORLD.Isend(new float[1], 0, 1, MPI.FLOAT, partner(), 0)
                        .Wait(),
                () -> {
                    Prequest request = COMM_WORLD.sendInit(OUT, 1, MPI.FLOAT, partner(), 0);
                    request.start();
                    request.waitFor();
                });
        for (Runnable send : sends) {
            Request receive = COMM_WORLD.iRecv(IN, 1, MPI.INT, partner(), 0);
            send.run();
            assertMismatch(receive::waitFor);
        }
    }

    public static void waitSomeReportsTheGoodReceivesFirst() {
        Request[] both = {
            COMM_WORLD.iRecv(new int[1], 1, MPI.INT, rank(), 0), COMM_WORLD.iRecv(IN, 1, MPI.INT, rank(), 0)
        };
        COMM_WORLD.sSend(OUT, 1, MPI.INT, rank(), 0);
        COMM_WORLD.sSend(OUT, 1, MPI.FLOAT, rank(), 0);
        assertArrayEquals(new int[] {0}, Request.waitSome(both));
        assertMismatch(() -> Request.waitSome(both));
    }

    public static void objectsAndNumbersDoNotMix() {
        Object[] objects = {"x"};
        assertFails(
                MPI.ERR_TYPE,
                () -> COMM_WORLD.sendRecv(objects, 1, MPI.OBJECT, partner(), 0, IN, 1000, MPI.INT, partner(), 0),
                "sent MPI.OBJECT",
                "MPI.INT");
        assertFails(
                MPI.ERR_TYPE,
                () -> COMM_WORLD.sendRecv(OUT, 9, MPI.INT, partner(), 0, objects, 1, MPI.OBJECT, partner(), 0),
                "sent MPI.INT",
                "MPI.OBJECT");
    }

    public static void aMessageMustBeAPrefixOfAStruct() {
        Datatype room = struct(MPI.INT, MPI.DOUBLE, MPI.SHORT);
        exchange(3, room, 5, room);
        exchange(1, MPI.INT, 1, room);
        exchange(1, struct(MPI.INT, MPI.DOUBLE, MPI.SHORT, MPI.INT), 2, room);
        exchange(2, struct(MPI.DOUBLE, MPI.INT), 2, MPI.DOUBLE_INT);
        exchange(2, MPI.INT2, 4, MPI.INT);
        assertFails(MPI.ERR_TYPE, () -> exchange(2, MPI.INT, 1, room), "sent MPI.INT", "struct");
        assertFails(MPI.ERR_TYPE, () -> exchange(1, struct(MPI.INT, MPI.LONG, MPI.SHORT), 1, room), "other elements");
        assertFails(MPI.ERR_TYPE, () -> exchange(1, MPI.LONG_INT, 1, MPI.DOUBLE_INT), "MPI.LONG_INT", "MPI.DOUBLE_INT");
        assertFails(MPI.ERR_TRUNCATE, () -> exchange(1, room, 1, MPI.INT));
    }

    public static void bytesAndEmptyMessagesSuitAnyType() {
        exchange(2, MPI.DOUBLE, 16, MPI.BYTE);
        exchange(12, MPI.PACKED, 1, MPI.DOUBLE_INT);
        exchange(0, MPI.FLOAT, 1, MPI.INT);
        COMM_WORLD.bcast(IN, rank() == 0 ? 2 : 8, rank() == 0 ? MPI.INT : MPI.PACKED, 0);
        COMM_WORLD.bcast(IN, 0, rank() == 0 ? MPI.INT : MPI.FLOAT, 0);
    }

    public static void whatAnArrayStandsForDoesNotDependOnTheCount() {
        for (int count = 1; count <= 10; count++) {
            int items = count;
            for (Object ints : List.of(new int[10], IntBuffer.allocate(10))) {
                for (Datatype type : List.of(MPI.FLOAT, MPI.DOUBLE, MPI.LONG)) {
                    assertFails(MPI.ERR_TYPE, () -> COMM_WORLD.send(ints, items, type, MPI.PROC_NULL, 0), "int");
                    assertFails(MPI.ERR_TYPE, () -> COMM_WORLD.recv(ints, items, type, MPI.PROC_NULL, 0), "int");
                }
            }
        }
        int[] chars = new int[2];
        COMM_WORLD.sendRecv(new int[] {70_000, 1}, 2, MPI.CHAR, partner(), 0, chars, 4, MPI.CHAR, partner(), 0);
        assertArrayEquals(new int[] {70_000, 0}, chars);
        double[] in = new double[3];
        COMM_WORLD.Sendrecv(new double[] {1, 2}, 1, 8, MPI.BYTE, partner(), 0, in, 2, 8, MPI.PACKED, partner(), 0);
        assertArrayEquals(new double[] {0, 0, 2}, in);
        int[] bits = {1 << rank()};
        COMM_WORLD.allReduce(bits, 4, MPI.BYTE, MPI.BOR);
        assertEquals(3, bits[0]);
    }

    /** Rank 1 receives in each of these, and the communicator works afterwards. */
    public static void collectivesRefuseAnotherType() {
        Datatype own = rank() == 0 ? MPI.FLOAT : MPI.INT;
        for (int count : new int[] {1, 1 << 17}) {
            List<Runnable> calls = List.of(
                    () -> COMM_WORLD.bcast(IN, count, own, 0),
                    () -> COMM_WORLD.iBcast(IN, count, own, 0).waitFor(),
                    () -> COMM_WORLD.gather(OUT, count, own, IN, count, own, 1),
                    () -> COMM_WORLD.scatter(OUT, count, own, IN, count, own, 0),
                    () -> COMM_WORLD.allGather(OUT, count, own, IN, count, own),
                    () -> COMM_WORLD.allToAll(OUT, count, own, IN, count, own),
                    () -> COMM_WORLD.reduce(OUT, IN, count, own, MPI.SUM, 1),
                    () -> COMM_WORLD.allReduce(OUT, IN, count, own, MPI.SUM),
                    () -> COMM_WORLD.iAllReduce(OUT, IN, count, own, MPI.SUM).waitFor(),
                    () -> COMM_WORLD.reduceScatterBlock(OUT, IN, count, own, MPI.SUM),
                    () -> COMM_WORLD.scan(OUT, IN, count, own, MPI.SUM));
            for (Runnable call : calls) {
                if (rank() == 1) {
                    assertMismatch(call::run);
                } else {
                    try {
                        call.run();
                    } catch (MPIException e) {
                        assertEquals(MPI.ERR_TYPE, e.getErrorClass());
                    }
                }
            }
        }
        assertMismatch(() -> COMM_WORLD.allGather(OUT, 1, MPI.FLOAT, IN, 1, MPI.INT));
        assertMismatch(() -> COMM_WORLD.allToAll(OUT, 1, MPI.FLOAT, IN, 1, MPI.INT));
    }
}
