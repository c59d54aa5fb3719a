package org.batonmpi.training;

import java.io.Serializable;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.List;
import mpi.CartComm;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;
import org.batonmpi.Baton;
import org.batonmpi.Transports;

/**
 * Makes, on two ranks, the calls that most programs make, so that a recording JVM loads and links their classes. Every
 * job loads those classes as it starts, so what few programs use, such as windows and files, is left out.
 */
public final class Training {
    /** Counts that are sent in a ring's slot, in pieces, and by rendezvous. */
    private static final int[] COUNTS = {1, 1 << 12, 1 << 17};

    private final Intracomm world = MPI.COMM_WORLD;
    private final int rank = world.getRank();
    private final int other = 1 - rank;

    private Training() {}

    /** Runs one rank. */
    public static void main(String[] args) {
        MPI.Init(args);
        new Training().run();
        MPI.Finalize();
    }

    private void run() {
        for (int count : COUNTS) {
            messages(count);
            collectives(new double[2 * count], new double[2 * count], count, MPI.DOUBLE);
            collectives(new int[2 * count], new int[2 * count], count, MPI.INT);
            collectives(new long[2 * count], new long[2 * count], count, MPI.LONG);
            collectives(MPI.newFloatBuffer(2 * count), MPI.newFloatBuffer(2 * count), count, MPI.FLOAT);
        }
        derivedTypes();
        objects();
        communicators();
        netmods();
        System.out.printf("rank %d of %d on %s at %.3f%n", rank, world.getSize(), MPI.getProcessorName(), MPI.wtime());
    }

    private void messages(int count) {
        double[] array = new double[count];
        DoubleBuffer buffer = MPI.newDoubleBuffer(count);
        for (Object received : List.of(buffer, new double[count])) {
            for (Object sent : List.of(array, DoubleBuffer.wrap(array), MPI.newDoubleBuffer(count))) {
                Request.waitAll(new Request[] {
                    world.iRecv(received, count, MPI.DOUBLE, other, 0), world.iSend(sent, count, MPI.DOUBLE, other, 0)
                });
                world.sendRecv(sent, count, MPI.DOUBLE, other, 0, received, count, MPI.DOUBLE, other, 0);
            }
        }
        byte[] bytes = new byte[count];
        for (int sender = 0; sender < 2; sender++) {
            if (rank == sender) {
                world.send(bytes, count, MPI.BYTE, other, 0);
                world.sSend(bytes, count, MPI.BYTE, other, 1);
            } else {
                Status status = world.probe(MPI.ANY_SOURCE, MPI.ANY_TAG);
                world.recv(bytes, status.getCount(MPI.BYTE), MPI.BYTE, other, 0);
                Prequest receive = world.recvInit(bytes, count, MPI.BYTE, other, 1);
                receive.start();
                Request.waitAny(new Request[] {receive});
            }
        }
    }

    private void collectives(Object in, Object out, int count, Datatype type) {
        int[] counts = {count, count};
        int[] starts = {0, count};
        for (int root = 0; root < 2; root++) {
            world.bcast(in, count, type, root);
            world.reduce(in, out, count, type, MPI.MAX, root);
            world.gather(in, count, type, out, count, type, root);
            world.gatherv(in, count, type, out, counts, starts, type, root);
            world.scatter(in, count, type, out, count, type, root);
            world.scatterv(in, counts, starts, type, out, count, type, root);
        }
        world.allReduce(in, count, type, MPI.MIN);
        world.allReduce(in, out, count, type, MPI.SUM);
        world.iAllReduce(in, out, count, type, MPI.SUM).waitFor();
        world.allGather(in, count, type, out, count, type);
        world.allGatherv(in, count, type, out, counts, starts, type);
        world.allToAll(in, count, type, out, count, type);
        world.allToAllv(in, counts, starts, type, out, counts, starts, type);
        world.reduceScatter(in, out, counts, type, MPI.SUM);
        world.scan(in, out, count, type, MPI.SUM);
        world.barrier();
    }

    private void derivedTypes() {
        Datatype column = Datatype.createVector(2, 1, 2, MPI.DOUBLE);
        Datatype struct =
                Datatype.createStruct(new int[] {1, 1}, new int[] {0, 8}, new Datatype[] {MPI.INT, MPI.DOUBLE});
        column.commit();
        struct.commit();
        world.sendRecv(new double[4], 1, column, other, 0, new double[4], 1, column, other, 0);
        world.bcast(MPI.newByteBuffer(16), 1, struct, 0);
        column.free();
        struct.free();
    }

    private record Sample(int number, double[] values, List<String> names, Plain plain) implements Serializable {}

    private static final class Plain implements Serializable {}

    private void objects() {
        Object[] objects = {new Sample(rank, new double[1], new ArrayList<>(List.of("name")), new Plain()), rank};
        world.Sendrecv(objects, 0, 2, MPI.OBJECT, other, 0, new Object[2], 0, 2, MPI.OBJECT, other, 0);
        world.Bcast(objects, 0, 2, MPI.OBJECT, 0);
        world.Gather(objects, 0, 1, MPI.OBJECT, new Object[2], 0, 1, MPI.OBJECT, 0);
    }

    private void communicators() {
        CartComm ring = world.createCart(new int[] {2}, new boolean[] {true}, false);
        ring.shift(0, 1);
        for (Intracomm made : List.of(ring, world.dup(), world.split(0, rank))) {
            made.barrier();
            made.free();
        }
    }

    /**
     * Moves no traffic to a second netmod. That would load second copies of the classes that netmods embed, and Java 25
     * can crash while it makes a cache from a run with such copies.
     */
    private void netmods() {
        Transports transports = Baton.transports();
        transports.use(transports.routeTo(other));
    }
}
