package org.batonmpi.jobs.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mpi.File;
import mpi.MPI;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.Hosts;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.TestJob;
import org.batonmpi.harness.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** MPI-IO between processes. */
class FileIT {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({"shm, 3", "tcp, 2"})
    void ranksShareAFile(String netmod, int ranks) {
        TestJob.of(Ranks.class, ranks)
                .netmod(netmod)
                .env("LC_ALL", "C.UTF-8")
                .args("all", directory.toString())
                .run()
                .assertSuccess();
    }

    @Test
    void aFullDiskIsTheSameErrorAtEveryRank() {
        Tools.require(Command.of("unshare", "-rm", "true").run().status() == 0, "the right to make a mount namespace");
        String script = "mount -t tmpfs -o size=256k tmpfs \"$0\" && exec \"$@\"";
        List<Object> words = new ArrayList<>(List.of("unshare", "-rm", "sh", "-c", script, directory));
        words.addAll(TestJob.of(Ranks.class, 3)
                .args("full", directory.toString())
                .command()
                .words());
        Command.of(words.toArray()).run().assertSuccess();
    }

    @Test
    void theSharedPointerWorksAcrossHosts() throws IOException {
        try (Hosts hosts = Hosts.create(directory, 2, 1)) {
            hosts.hydra(1, TestJob.rankCommand(Ranks.class), "shared", directory)
                    .run()
                    .assertSuccess();
        }
    }

    @Test
    void aFatalHandlerEndsTheJob() {
        Outcome outcome =
                TestJob.of(Ranks.class, 2).args("fatal", directory.toString()).run();
        assertTrue(
                outcome.status() != 0 && outcome.err().contains("offset in the file is negative"), outcome.toString());
        assertEquals("", outcome.out());
    }

    static final class Ranks {
        private Ranks() {}

        public static void main(String[] args) throws IOException {
            MPI.Init(args);
            Scene scene = new Scene(Path.of(args[1]), Scene.WORLD.getRank(), Scene.WORLD.getSize());
            switch (args[0]) {
                case "all" -> all(new Views(scene), new Pointers(scene), new Failures(scene));
                case "shared" -> new Pointers(scene).theSharedPointerAdvancesWhileItsHolderComputes();
                case "full" -> new Failures(scene).aFullDiskFailsEverywhere();
                default -> {
                    File file = scene.create("fatal");
                    file.setErrhandler(MPI.ERRORS_ARE_FATAL);
                    Scene.fails(MPI.ERR_ARG, () -> file.seek(-1, MPI.SEEK_SET));
                    System.out.println("survived");
                }
            }
            MPI.Finalize();
        }

        private static void all(Views views, Pointers pointers, Failures failures) throws IOException {
            for (long seed = 0; seed < 10; seed++) {
                views.randomViewsMatchTheModel(seed * 7919);
            }
            views.smallPiecesAreMergedBeyondFourGibibytes();
            views.external32PacksAStruct();
            views.everyKindOfBufferWorks();
            views.aViewMayOverlapItself();
            pointers.theOwnPointerFollowsEveryForm();
            pointers.anIndependentAccessPassesAWaitingCollective();
            pointers.theSharedPointerAdvancesWhileItsHolderComputes();
            pointers.orderedAccessFollowsTheRanks();
            pointers.atomicAccessesDoNotMix();
            pointers.anInterruptLeavesTheFileOpen();
            pointers.theSizeCanBeSet();
            failures.openingFailsEverywhere();
            failures.theCacheModeIsChosenOrChecked();
            failures.oneRanksMistakeFailsAll();
        }
    }
}
