package org.batonmpi.guest;

import mpi.MPI;

/** The two ranks of {@link NfsIT}. Each argument is a setting to check. */
final class NfsRanks {
    private NfsRanks() {}

    public static void main(String[] settings) {
        MPI.Init(settings);
        boolean passed = true;
        for (String setting : settings) {
            Mount mount = new Mount(setting);
            check(mount);
            passed &= mount.report();
        }
        MPI.Finalize();
        System.exit(passed ? 0 : 1);
    }

    private static void check(Mount mount) {
        Clients clients = new Clients(mount);
        switch (mount.name()) {
            case "full" -> {
                mount.run("full", clients::aFullServerIsReportedToEveryRank);
                return;
            }
            case "v3", "v4", "nolock", "coarse" -> mount.run("plain", clients::plainWritesUndoEachOther);
            case "noac", "mixed" -> mount.run("devices", clients::haveSeparateCaches);
            default -> {}
        }
        mount.run("mode", clients::theModeSuitsTheFileSystem);

        Naming naming = new Naming(mount);
        mount.run("created", naming::aNewFileIsFoundWhereItWasAbsent);
        mount.run("rotated", naming::aReplacedFileIsNotTakenForTheOldOne);
        mount.run("moved", naming::aReplacedDirectoryIsNotTakenForTheOldOne);
        if (!mount.name().equals("coarse")) {
            mount.run("foreign", naming::whatAnotherClientMadeIsFound);
        }

        Writing writing = new Writing(mount);
        mount.run("independent", writing::independentWritesInterleave);
        mount.run("collective", writing::collectiveWritesInterleave);
        mount.run("threads", writing::nonblockingWritesOfThreadsInterleave);
        mount.run("handles", writing::writesThroughSeparateHandlesInterleave);
        mount.run("log", writing::appendsFollowEachOther);
        mount.run("resized", writing::resizingSeesTheOtherClientsWrites);
        if (mount.name().equals("nolock")) {
            mount.run("refused", clients::whatNeedsLocksIsRefused);
        } else {
            mount.run("atomic", writing::atomicWritesAreSeenAtOnceAndWhole);
        }
    }
}
