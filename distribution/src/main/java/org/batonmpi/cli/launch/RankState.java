package org.batonmpi.cli.launch;

import org.jspecify.annotations.Nullable;

/** What the launcher knows of one rank. Its {@link ProcessGroup} guards it. */
final class RankState {
    /** How far a rank has come with MPI. */
    enum PmiStage {
        STARTED,
        JOINED,
        FINISHED
    }

    final int number;
    final int application;
    PmiStage stage = PmiStage.STARTED;
    boolean exited;
    boolean inBarrier;

    /** The connection on which the rank last joined, and the process at its other end. */
    @Nullable
    PmiConnection connection;

    long joinedPid;

    RankState(int number, int application) {
        this.number = number;
        this.application = application;
    }
}
