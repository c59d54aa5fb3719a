package org.batonmpi.jobs.fabrics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import org.batonmpi.Baton;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.TestJob;
import org.batonmpi.harness.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A rank is killed while large payloads are under way on a native library. */
class KilledPeerIT {
    /** Set -Dtest.kills=20 for the long form. */
    private static final int KILLS = Integer.getInteger("test.kills", 2);

    private static final int BYTES = 30_000_000;
    private static final int VICTIM = 2;

    /** The libraries are the system's, and those of two environments of conda-forge. */
    @ParameterizedTest
    @ValueSource(strings = {"", "ucx-1.16", "mpich"})
    void theOthersGoOnOverUcx(String environment) {
        Path directory =
                environment.isEmpty() ? Path.of("") : Tools.peer(environment).resolve("lib");
        String library = directory.resolve("libucp.so.0").toString();
        requireLibrary("BATON_UCX_LIBRARY", library, "UCX");
        for (int kill = 0; kill < KILLS; kill++) {
            try (Running job = job("mxm", "ucx")
                    .option("--keep-going", "--ucx-library", library)
                    .start()) {
                job.awaitLine("under way");
                job.rank(VICTIM).destroyForcibly();
                Outcome outcome = job.await().assertSuccess().assertErr("rank 2 was killed by SIGKILL");
                assertEquals(List.of("under way", "survived", "survived"), outcome.lines(), outcome::toString);
            }
        }
    }

    @Test
    void theLauncherRemovesLibfabricsFilesWhenEveryRankIsKilled() {
        requireLibrary("BATON_LIBFABRIC_LIBRARY", "libfabric.so.1", "libfabric");
        try (Running job = job("llc", "libfabric").start()) {
            job.awaitLine("under way");
            List<ProcessHandle> ranks = List.of(job.rank(0), job.rank(1), job.rank(2));
            List<File> files = filesOf(ranks);
            ranks.forEach(ProcessHandle::destroyForcibly);
            job.await().assertStatus(137);
            assertTrue(files.stream().noneMatch(File::exists), files::toString);
        }
    }

    @Test
    void theNextUseOfLibfabricRemovesWhatNoLauncherDid() {
        requireLibrary("BATON_LIBFABRIC_LIBRARY", "libfabric.so.1", "libfabric");
        Path mpiexec = Tools.peer("mpich").resolve("bin/mpiexec");
        try (Running job = Command.of(mpiexec, "-n", 3, TestJob.rankCommand(KilledPeerIT.class))
                .env("BATON_NETMOD", "llc")
                .start()) {
            job.awaitLine("under way");
            List<File> files = filesOf(List.of(job.rank(0), job.rank(1), job.rank(2)));
            Command.baton("info").run().assertSuccess();
            assertTrue(files.stream().allMatch(File::exists), "the files of living ranks stay");
            job.rank(VICTIM).destroyForcibly();
            job.await();
            Command.baton("info").run().assertSuccess();
            assertTrue(files.stream().noneMatch(File::exists), files::toString);
        }
    }

    private static List<File> filesOf(List<ProcessHandle> ranks) {
        List<File> files = Stream.of(new File("/dev/shm").listFiles())
                .filter(file -> ranks.stream().anyMatch(rank -> file.getName().contains("@" + rank.pid() + "@")))
                .toList();
        assertFalse(files.size() < ranks.size(), files::toString);
        return files;
    }

    private static void requireLibrary(String variable, String library, String name) {
        String info = Command.baton("info")
                .env(variable, library)
                .run()
                .assertSuccess()
                .out();
        Tools.require(info.matches("(?s).*" + name + " [\\d.]+ over.*"), info);
    }

    private static TestJob job(String netmod, String provider) {
        return TestJob.of(KilledPeerIT.class, 3).netmod(netmod).option("--" + netmod + "-provider", provider);
    }

    public static void main(String[] args) throws IOException {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        world.setErrhandler(MPI.ERRORS_RETURN);
        int rank = world.getRank();
        ByteBuffer out = ByteBuffer.allocateDirect(BYTES);
        ByteBuffer in = ByteBuffer.allocateDirect(BYTES);
        String netmod = Baton.transports().routeTo((rank + 1) % 3);
        world.barrier();
        if (rank == VICTIM) {
            ByteBuffer other = ByteBuffer.allocateDirect(BYTES);
            for (int round = 0; ; round++) {
                Request.waitAll(new Request[] {
                    world.iRecv(in, BYTES, MPI.BYTE, 0, 0),
                    world.iRecv(other, BYTES, MPI.BYTE, 1, 0),
                    world.iSend(out, BYTES, MPI.BYTE, 0, 0),
                    world.iSend(out, BYTES, MPI.BYTE, 1, 0)
                });
                if (round == 2) {
                    System.out.println("under way");
                }
            }
        }
        assertThrows(MPIException.class, () -> {
            while (true) {
                world.sendRecv(out, BYTES, MPI.BYTE, VICTIM, 0, in, BYTES, MPI.BYTE, VICTIM, 0);
            }
        });
        for (int round = 1; round <= 5; round++) {
            out.putInt(0, round).putInt(BYTES - 4, round);
            world.sendRecv(out, BYTES, MPI.BYTE, 1 - rank, 1, in, BYTES, MPI.BYTE, 1 - rank, 1);
            assertEquals(-1, out.mismatch(in));
        }
        assertEquals(netmod, Baton.transports().routeTo(1 - rank));
        System.out.println("survived");
        MPI.Finalize();
    }
}
