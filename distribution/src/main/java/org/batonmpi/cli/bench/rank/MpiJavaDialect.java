package org.batonmpi.cli.bench.rank;

import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;

/** The calls of mpiJava 1.2 and MPJ Express. */
final class MpiJavaDialect implements Dialect {
    private final Intracomm world = MPI.COMM_WORLD;

    static Dialect create() {
        return new MpiJavaDialect();
    }

    @Override
    public int rank() {
        return world.Rank();
    }

    @Override
    public int ranks() {
        return world.Size();
    }

    @Override
    public void send(MessageBuffer block, int to, int tag) {
        world.Send(block.buffer(), 0, block.count(), block.type(), to, tag);
    }

    @Override
    public void receive(MessageBuffer block, int from, int tag) {
        world.Recv(block.buffer(), 0, block.count(), block.type(), from, tag);
    }

    @Override
    public Request startSend(MessageBuffer block, int to, int tag) {
        return world.Isend(block.buffer(), 0, block.count(), block.type(), to, tag);
    }

    @Override
    public Request startReceive(MessageBuffer block, int from, int tag) {
        return world.Irecv(block.buffer(), 0, block.count(), block.type(), from, tag);
    }

    @Override
    public void waitAll(Request[] requests) {
        Request.Waitall(requests);
    }

    @Override
    public void sum(MessageBuffer out, MessageBuffer in) {
        world.Allreduce(out.buffer(), 0, in.buffer(), 0, in.count(), in.type(), MPI.SUM);
    }

    @Override
    public double max(double value) {
        double[] greatest = new double[1];
        world.Allreduce(new double[] {value}, 0, greatest, 0, 1, MPI.DOUBLE, MPI.MAX);
        return greatest[0];
    }

    @Override
    public Datatype strided(int count, int stride) {
        Datatype type = Datatype.Vector(count, 1, stride, MPI.DOUBLE);
        type.Commit();
        return type;
    }
}
