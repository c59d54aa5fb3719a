package org.batonmpi.jobs.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import mpi.Datatype;
import mpi.File;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import org.junit.jupiter.api.function.Executable;

/** What the checks of one rank share. Every method that names a file is collective. */
record Scene(Path directory, int rank, int size) {
    static final Intracomm WORLD = MPI.COMM_WORLD;

    String path(String name) {
        return directory.resolve(name).toString();
    }

    /** Returns a new, empty file that goes when it is closed. */
    File create(String name, String... hints) {
        int mode = MPI.MODE_CREATE | MPI.MODE_EXCL | MPI.MODE_RDWR | MPI.MODE_DELETE_ON_CLOSE;
        return new File(WORLD, path(name), mode, info(hints));
    }

    /** Returns the bytes of a file as the JDK reads them, once all ranks have come. */
    byte[] content(String name) throws IOException {
        WORLD.barrier();
        byte[] bytes = Files.readAllBytes(directory.resolve(name));
        WORLD.barrier();
        return bytes;
    }

    /** Deals the file out to the ranks in pieces of so many ints. */
    void interleave(File file, long displacement, int ints, String representation) {
        Datatype piece = Datatype.createContiguous(ints, MPI.INT);
        Datatype tile = committed(Datatype.createResized(piece, 0, 4 * ints * size));
        file.setView(displacement + 4L * ints * rank, MPI.INT, tile, representation);
        tile.free();
    }

    static Info info(String... hints) {
        Info info = new Info();
        for (int i = 0; i < hints.length; i += 2) {
            info.set(hints[i], hints[i + 1]);
        }
        return info;
    }

    static Datatype committed(Datatype type) {
        type.commit();
        return type;
    }

    static String fails(int errorClass, Executable call) {
        MPIException thrown = assertThrows(MPIException.class, call);
        assertEquals(errorClass, thrown.getErrorClass(), thrown.getMessage());
        return thrown.getMessage();
    }

    /** Returns how many write system calls all ranks have made. Reads would include the polling of sockets. */
    static long systemCalls() throws IOException {
        long[] calls = {
            Files.readAllLines(Path.of("/proc/self/io")).stream()
                    .filter(line -> line.startsWith("syscw"))
                    .mapToLong(line -> Long.parseLong(line.substring(line.indexOf(' ') + 1)))
                    .sum()
        };
        WORLD.allReduce(calls, 1, MPI.LONG, MPI.SUM);
        return calls[0];
    }
}
