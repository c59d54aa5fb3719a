package org.batonmpi.cli.bench.rank;

import mpi.Datatype;
import mpi.Request;

/** The calls on the world that both dialects have. */
interface Dialect {
    static Dialect of(BufferKind kind) {
        return kind == BufferKind.MPIJAVA ? MpiJavaDialect.create() : OpenMpiDialect.create();
    }

    int rank();

    int ranks();

    void send(MessageBuffer block, int to, int tag);

    void receive(MessageBuffer block, int from, int tag);

    Request startSend(MessageBuffer block, int to, int tag);

    Request startReceive(MessageBuffer block, int from, int tag);

    void waitAll(Request[] requests);

    void sum(MessageBuffer out, MessageBuffer in);

    /** Returns the greatest of the ranks' values, which makes it a barrier too. */
    double max(double value);

    /** Returns the committed type of every {@code stride}th double. */
    Datatype strided(int count, int stride);
}
