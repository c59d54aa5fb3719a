package org.batonmpi.mpi.comm;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import mpi.MPIException;
import org.batonmpi.mpi.collective.Collectives;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.device.Operation;
import org.jspecify.annotations.Nullable;

/** The small exchanges that making a communicator needs. */
public final class SetupCollectives {
    private SetupCollectives() {}

    /** Returns the values of every rank of the remote group, one rank after another. */
    public static int[] allGather(Communicator communicator, int... own) {
        int[] all = new int[own.length * communicator.remote().size()];
        startAllGather(communicator, own, all, null);
        return all;
    }

    static void startAllGather(Communicator communicator, int[] own, int[] all, @Nullable Operation operation) {
        Collectives.allGather(
                communicator.collectiveState(), own, 0, own.length, Type.INT, all, 0, own.length, Type.INT, operation);
    }

    /** What the root does on behalf of all. */
    public interface RootTask {
        byte[] run() throws IOException;
    }

    /**
     * Runs a task at the root and gives its result to every rank. If it fails, every rank throws.
     *
     * @param errorClass the class to report an {@link IOException} under
     */
    public static byte[] atRoot(Communicator communicator, int root, int errorClass, RootTask task) {
        byte[] result = new byte[0];
        int[] header = {ErrorClass.SUCCESS, 0};
        MPIException failure = null;
        if (communicator.rank() == root) {
            try {
                result = task.run();
            } catch (IOException e) {
                failure = new MPIException(errorClass, Objects.requireNonNullElse(e.getMessage(), e.toString()), e);
            } catch (RuntimeException e) {
                failure = ErrorClass.translate(e);
            }
            if (failure != null) {
                header[0] = failure.getErrorClass();
                result = String.valueOf(failure.getMessage()).getBytes(StandardCharsets.UTF_8);
            }
            header[1] = result.length;
        }
        Collectives.bcast(communicator.collectiveState(), header, 0, header.length, Type.INT, root, null);
        result = Arrays.copyOf(result, header[1]);
        Collectives.bcast(communicator.collectiveState(), result, 0, result.length, Type.BYTE, root, null);
        if (header[0] != ErrorClass.SUCCESS) {
            throw failure != null ? failure : new MPIException(header[0], new String(result, StandardCharsets.UTF_8));
        }
        return result;
    }
}
