package org.batonmpi.cli.launch;

import org.jspecify.annotations.Nullable;

/** What the launcher knows of one rank. Its {@link World} guards it. */
final class Rank {
    /** How far a rank has come with MPI. */
    enum Stage {
        STARTED,
        JOINED,
        FINISHED
    }

    final int number;
    final int application;
    Stage stage = Stage.STARTED;
    boolean exited;
    boolean inBarrier;

    /** The connection on which the rank last joined, and the process at its other end. */
    @Nullable
    PmiConnection connection;

    long joinedPid;

    Rank(int number, int application) {
        this.number = number;
        this.application = application;
    }
}
