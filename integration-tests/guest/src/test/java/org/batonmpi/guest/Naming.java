package org.batonmpi.guest;

import static org.batonmpi.guest.Mount.CREATE;
import static org.batonmpi.guest.Mount.WORLD;

import java.io.IOException;
import java.nio.file.Files;
import mpi.File;
import mpi.MPI;

/** Checks that a name stands for the same file at both ranks, whatever their clients remember of it. */
record Naming(Mount mount) {
    /** Many times what the clock of the server's file system needs to move on. */
    private static final long TICK_MILLIS = 50;

    private static final int VERSIONS = 4;

    void aNewFileIsFoundWhereItWasAbsent(String prefix) {
        for (int i = 0; i < 3; i++) {
            String name = prefix + i;
            rememberAbsent(name);
            File file = mount.open(name, CREATE | MPI.MODE_EXCL | MPI.MODE_DELETE_ON_CLOSE);
            mount.expectFailure(MPI.ERR_FILE_EXISTS, name, () -> mount.open(name, CREATE | MPI.MODE_EXCL));
            file.close();
            mount.expect("existence on the server", false, Files.exists(mount.onServer(name)));
            mount.expectFailure(MPI.ERR_NO_SUCH_FILE, name, () -> mount.open(name, MPI.MODE_RDWR));
            mount.open(name, CREATE | MPI.MODE_EXCL).close();
        }
    }

    void aReplacedFileIsNotTakenForTheOldOne(String name) throws IOException {
        rotate(name, "");
    }

    void aReplacedDirectoryIsNotTakenForTheOldOne(String name) throws IOException {
        rotate(name, "/state");
    }

    /** As with checkpoints: the last one is renamed, by the ranks in turn, and a new one takes its name. */
    private void rotate(String name, String inside) throws IOException {
        for (byte version = 1; version <= VERSIONS; version++) {
            if (mount.rank == 0 && !inside.isEmpty()) {
                Files.createDirectory(mount.path(name));
            }
            File file = mount.open(name + inside, CREATE);
            file.writeAt(mount.rank, new byte[] {version}, 1, MPI.BYTE);
            file.close();
            if (mount.rank == version % 2) {
                Files.move(mount.path(name), mount.path(name + version));
            }
            WORLD.barrier();
        }
        for (byte version = 1; version <= VERSIONS; version++) {
            mount.expectOnServer(name + version + inside, new byte[] {version, version});
        }
    }

    void whatAnotherClientMadeIsFound(String directory) throws IOException, InterruptedException {
        String input = directory + "/input";
        String doomed = directory + "/doomed";
        rememberAbsent(directory);
        makeAtRankOne(() -> Files.createDirectory(mount.path(directory)));
        mount.open(directory + "/output", CREATE).close();

        rememberAbsent(input);
        makeAtRankOne(() -> Files.write(mount.path(input), new byte[] {7}));
        File file = mount.open(input, MPI.MODE_RDONLY);
        mount.expectContent(file, new byte[] {7});
        file.close();

        rememberAbsent(doomed);
        makeAtRankOne(() -> Files.createFile(mount.path(doomed)));
        if (mount.rank == 0) {
            File.delete(mount.path(doomed).toString());
            mount.expect("existence on the server", false, Files.exists(mount.onServer(doomed)));
        }
    }

    private void rememberAbsent(String name) {
        mount.expect("existence of " + name, false, Files.exists(mount.path(name)));
        WORLD.barrier();
    }

    private interface Change {
        void make() throws IOException;
    }

    private void makeAtRankOne(Change change) throws IOException, InterruptedException {
        if (mount.rank == 1) {
            Thread.sleep(TICK_MILLIS);
            change.make();
        }
        WORLD.barrier();
    }
}
