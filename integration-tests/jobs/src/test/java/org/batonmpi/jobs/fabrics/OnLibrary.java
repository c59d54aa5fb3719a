package org.batonmpi.jobs.fabrics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import org.batonmpi.Baton;
import org.batonmpi.posix.library.SignalGuard;

/** Moves messages on the netmod named, swaps away and back, and then checks that the JVM still has its signals. */
public final class OnLibrary {
    /** HUP, INT, ILL, ABRT, BUS, FPE, SEGV and TERM, which UCX, PSM and libfabric like to take. */
    private static final List<Integer> SIGNALS = List.of(1, 2, 4, 6, 7, 8, 11, 15);

    private OnLibrary() {}

    public static void main(String[] args) throws Exception {
        List<Long> handlers = SIGNALS.stream().map(SignalGuard::handler).toList();
        MPI.Init(args);
        for (int round = 0; round < 2; round++) {
            exchange();
            assertEquals(args[0], Baton.transports().routeTo(1 - MPI.COMM_WORLD.getRank()));
            assertTrue(Files.readString(Path.of("/proc/self/maps")).contains(args[1]), args[1] + " is loaded");
            assertEquals(handlers, SIGNALS.stream().map(SignalGuard::handler).toList());
            assertEquals(1_000_000, dereferenceNulls(1_000_000));
            for (String netmod : List.of("shm", args[0])) {
                MPI.COMM_WORLD.barrier();
                if (MPI.COMM_WORLD.getRank() == 0) {
                    Baton.transports().use(netmod);
                }
                MPI.COMM_WORLD.barrier();
            }
        }
        MPI.Finalize();
    }

    private static void exchange() throws MPIException {
        int rank = MPI.COMM_WORLD.getRank();
        for (int bytes : new int[] {8, 5_001, 100_003, 300_007, 3_000_001}) {
            ByteBuffer in = ByteBuffer.allocateDirect(bytes);
            Request receive = MPI.COMM_WORLD.iRecv(in, bytes, MPI.BYTE, 1 - rank, 0);
            MPI.COMM_WORLD.send(pattern(rank, bytes), bytes, MPI.BYTE, 1 - rank, 0);
            receive.waitFor();
            assertEquals(-1, pattern(1 - rank, bytes).mismatch(in));
        }
    }

    private static ByteBuffer pattern(int seed, int length) {
        byte[] bytes = new byte[length];
        new SplittableRandom(seed).nextBytes(bytes);
        return ByteBuffer.allocateDirect(length).put(0, bytes);
    }

    private static int dereferenceNulls(int count) {
        int[][] arrays = {null};
        int caught = 0;
        for (int i = 0; i < count; i++) {
            try {
                arrays[0][0]++;
            } catch (NullPointerException expected) {
                caught++;
            }
        }
        return caught;
    }
}
