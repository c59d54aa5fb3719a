package org.batonmpi.mpi.service;

import java.util.Objects;
import mpi.Comm;
import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.error.Checks;
import org.jspecify.annotations.Nullable;

/** Lets the private packages see inside a {@link Comm}, which shows programs nothing of its insides. */
public abstract class CommAccess {
    private static volatile @Nullable CommAccess installed;

    /** Called when class {@code Comm} is initialised, and so before there is any to look into. */
    public static void install(CommAccess handles) {
        installed = handles;
    }

    public static Communicator open(Comm comm) {
        return Objects.requireNonNull(installed).coreOf(Checks.given("the communicator", comm));
    }

    protected abstract Communicator coreOf(Comm comm);
}
