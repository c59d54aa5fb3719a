package org.batonmpi.guest;

import static org.batonmpi.guest.Mount.CREATE;
import static org.batonmpi.guest.Mount.WORLD;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import mpi.File;
import mpi.MPI;

/** Checks that the mounts have the hazards that they are meant to have, and what Baton makes of each. */
record Clients(Mount mount) {
    void haveSeparateCaches(String name) throws IOException {
        mount.touch(name);
        long[] own = {(Long) Files.getAttribute(mount.path(name), "unix:dev")};
        long[] devices = new long[2];
        WORLD.allGather(own, 1, MPI.LONG, devices, 1, MPI.LONG);
        mount.expect("sharing a superblock", false, devices[0] == devices[1]);
    }

    /** Without Baton, the second client writes its cached page back over the first one's byte. */
    void plainWritesUndoEachOther(String name) throws IOException {
        if (mount.rank == 0) {
            Files.write(mount.onServer(name), new byte[2]);
        }
        WORLD.barrier();
        try (RandomAccessFile file = new RandomAccessFile(mount.path(name).toFile(), "rw")) {
            file.readFully(new byte[2]);
            for (int turn = 0; turn < 2; turn++) {
                WORLD.barrier();
                if (turn == mount.rank) {
                    file.seek(turn);
                    file.write(1);
                    file.getFD().sync();
                }
            }
        }
        WORLD.barrier();
        mount.expectOnServer(name, new byte[] {0, 1});
    }

    void theModeSuitsTheFileSystem(String name) throws IOException {
        String automatic = switch (mount.name()) {
            case "unknown" -> "locked";
            case "mixed" -> mount.rank == 0 ? "cached" : "direct";
            default -> "direct";
        };
        mount.touch(name);
        File file = mount.open(name, MPI.MODE_RDWR);
        String expected = mount.hint().isEmpty() ? automatic : mount.hint();
        mount.expect("the cache mode", expected, file.getInfo().get("cache_mode_in_use"));
        file.close();
    }

    void whatNeedsLocksIsRefused(String name) throws IOException {
        mount.touch(name);
        File file = mount.open(name, CREATE);
        mount.expectFailure(MPI.ERR_UNSUPPORTED_OPERATION, "atomic mode", () -> file.setAtomicity(true));
        mount.expect("the atomicity", false, file.getAtomicity());
        file.close();
        mount.expectFailure(
                MPI.ERR_UNSUPPORTED_OPERATION, "can be lost", () -> mount.open(WORLD, name, CREATE, "locked"));
        mount.open(WORLD, name, MPI.MODE_RDONLY, "locked").close();
    }

    /** Only rank 1 writes. Through a cache its write succeeds, and the error comes when the cache is flushed. */
    void aFullServerIsReportedToEveryRank(String name) {
        byte[] bytes = new byte[mount.rank << 19];
        int mode = CREATE | MPI.MODE_DELETE_ON_CLOSE;
        for (String cacheMode : new String[] {"automatic", "locked"}) {
            File file = mount.open(WORLD, name, mode, cacheMode);
            mount.expectFailure(MPI.ERR_NO_SPACE, name, () -> file.writeAtAll(0, bytes, bytes.length, MPI.BYTE));
            file.close();
        }

        File reserved = mount.open(name, mode);
        mount.expectFailure(MPI.ERR_NO_SPACE, name, () -> reserved.preallocate(1 << 19));
        reserved.close();

        File closed = mount.open(WORLD, name, mode, "cached");
        closed.writeAtAll(0, bytes, bytes.length, MPI.BYTE);
        mount.expectFailure(MPI.ERR_NO_SPACE, "cannot close", closed::close);
        mount.expect("existence after a failed close", false, Files.exists(mount.onServer(name)));
        WORLD.barrier();

        File synced = mount.open(WORLD, name, mode, "cached");
        synced.writeAtAll(0, bytes, bytes.length, MPI.BYTE);
        mount.expectFailure(MPI.ERR_NO_SPACE, "cannot sync", synced::sync);
        synced.close();
    }
}
