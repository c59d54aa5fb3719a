package org.batonmpi.guest;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import mpi.Comm;
import mpi.File;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/**
 * One rank's view of a mount, with the hint to use there. A check that fails is printed and the rank goes on, so that
 * the ranks stay in step and one slow run shows every fault.
 */
final class Mount {
    static final Intracomm WORLD = MPI.COMM_WORLD;
    static final int CREATE = MPI.MODE_CREATE | MPI.MODE_RDWR;

    final int rank = WORLD.getRank();
    private final String setting;
    private final String name;
    private final String hint;
    private String current = "";
    private int faults;

    /** Something to check, with a file name that is its own. */
    interface Pattern {
        void run(String file) throws Exception;
    }

    Mount(String setting) {
        String[] parts = setting.split(":");
        this.setting = setting;
        this.name = parts[0];
        this.hint = parts.length > 1 ? parts[1] : "";
    }

    String name() {
        return name;
    }

    String hint() {
        return hint;
    }

    void run(String label, Pattern pattern) {
        current = label;
        try {
            pattern.run(label + "-" + hint);
        } catch (Exception e) {
            fault(e.toString());
        }
        WORLD.barrier();
    }

    /** Tells whether all checks have passed at both ranks. */
    boolean report() {
        int[] all = {faults};
        WORLD.allReduce(all, 1, MPI.INT, MPI.SUM);
        if (rank == 0) {
            System.out.println(setting + (all[0] == 0 ? " passed" : " failed"));
        }
        return all[0] == 0;
    }

    Path path(String file) {
        return Path.of("/data", name, file);
    }

    Path onServer(String file) {
        return Path.of("/export", name, file);
    }

    File open(String file, int mode) {
        return open(WORLD, file, mode, hint);
    }

    File open(Comm comm, String file, int mode, String cacheMode) {
        Info info = new Info();
        if (!cacheMode.isEmpty()) {
            info.set("cache_mode", cacheMode);
        }
        return new File(comm, path(file).toString(), mode, info);
    }

    /** Makes an empty file at both clients, so that a fault in creating hides no other. */
    void touch(String file) throws IOException {
        new FileOutputStream(path(file).toFile(), true).close();
        WORLD.barrier();
    }

    static void syncBarrierSync(File file) {
        file.sync();
        WORLD.barrier();
        file.sync();
    }

    void expect(String what, Object expected, Object actual) {
        if (!Objects.equals(expected, actual)) {
            fault(what + " is " + actual + ", not " + expected);
        }
    }

    void expectBytes(String what, byte[] expected, byte[] actual) {
        int first = Arrays.mismatch(expected, actual);
        if (first >= 0) {
            fault(what + " has " + actual.length + " of " + expected.length + " bytes, wrong from " + first);
        }
    }

    /** Checks the size and the content through a handle whose view is the whole file. */
    void expectContent(File file, byte[] expected) {
        byte[] read = new byte[expected.length + 1];
        int count = file.readAt(0, read, read.length, MPI.BYTE).getCount(MPI.BYTE);
        expectBytes("what was read", expected, Arrays.copyOf(read, count));
        expect("the size", (long) expected.length, file.getSize());
    }

    /** Reads the exported directory itself, which tells lost data from a stale cache. */
    void expectOnServer(String file, byte[] expected) throws IOException {
        expectBytes("the server's file", expected, Files.readAllBytes(onServer(file)));
    }

    void expectFailure(int errorClass, String words, Runnable call) {
        try {
            call.run();
            fault("no error about '" + words + "' came");
        } catch (MPIException e) {
            if (e.getErrorClass() != errorClass || !e.getMessage().contains(words)) {
                fault("the error about '" + words + "' is of class " + e.getErrorClass() + ": " + e.getMessage());
            }
        }
    }

    private void fault(String text) {
        faults++;
        System.err.println(setting + ", " + current + ", rank " + rank + ": " + text);
    }
}
