package org.batonmpi.cli.bench.rank;

import java.nio.Buffer;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;

/** Open MPI's calls. */
final class OpenMpiDialect implements Dialect {
    private final Intracomm world = MPI.COMM_WORLD;

    static Dialect create() {
        return new OpenMpiDialect();
    }

    @Override
    public int rank() {
        return world.getRank();
    }

    @Override
    public int ranks() {
        return world.getSize();
    }

    @Override
    public void send(MessageBuffer block, int to, int tag) {
        world.send(block.buffer(), block.count(), block.type(), to, tag);
    }

    @Override
    public void receive(MessageBuffer block, int from, int tag) {
        world.recv(block.buffer(), block.count(), block.type(), from, tag);
    }

    @Override
    public Request startSend(MessageBuffer block, int to, int tag) {
        return block.buffer() instanceof Buffer buffer
                ? world.iSend(buffer, block.count(), block.type(), to, tag)
                : world.iSend(block.buffer(), block.count(), block.type(), to, tag);
    }

    @Override
    public Request startReceive(MessageBuffer block, int from, int tag) {
        return block.buffer() instanceof Buffer buffer
                ? world.iRecv(buffer, block.count(), block.type(), from, tag)
                : world.iRecv(block.buffer(), block.count(), block.type(), from, tag);
    }

    @Override
    public void waitAll(Request[] requests) {
        Request.waitAll(requests);
    }

    @Override
    public void sum(MessageBuffer out, MessageBuffer in) {
        world.allReduce(out.buffer(), in.buffer(), in.count(), in.type(), MPI.SUM);
    }

    @Override
    public double max(double value) {
        double[] greatest = new double[1];
        world.allReduce(new double[] {value}, greatest, 1, MPI.DOUBLE, MPI.MAX);
        return greatest[0];
    }

    @Override
    public Datatype strided(int count, int stride) {
        Datatype type = Datatype.createVector(count, 1, stride, MPI.DOUBLE);
        type.commit();
        return type;
    }
}
