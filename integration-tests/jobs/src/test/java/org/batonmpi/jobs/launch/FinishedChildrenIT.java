package org.batonmpi.jobs.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import mpi.Intercomm;
import mpi.MPI;
import mpi.MPIException;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FinishedChildrenIT {
    private static final String LAUNCH = "org.batonmpi.cli.launch.";

    @TempDir
    Path temporary;

    /** What the launcher holds. The objects are counted by class. */
    private record Holdings(long descriptors, long threads, long directories, List<String> objects) {}

    @Test
    void theLauncherKeepsNothingOfThem() throws IOException {
        try (Running job = Leftovers.confine(TestJob.of(FinishedChildrenIT.class, 1), temporary)
                .start()) {
            job.awaitLine("ready");
            long launcher = job.process().pid();
            Holdings before = holdings(launcher);
            assertEquals(List.of("2 OutputPump", "1 ProcessGroup"), before.objects());
            job.send("spawn");
            job.awaitLine("spawned");
            long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
            Holdings after;
            do {
                after = holdings(launcher);
            } while (!after.equals(before) && System.nanoTime() < deadline);
            assertEquals(before, after);
            job.closeInput();
            job.await().assertSuccess();
        }
    }

    private Holdings holdings(long launcher) throws IOException {
        List<String> objects = Command.of(Distribution.java().resolveSibling("jcmd"), launcher, "GC.class_histogram")
                .run()
                .assertSuccess()
                .lines()
                .stream()
                .map(line -> line.strip().split(" +"))
                .filter(words -> words.length > 3 && words[3].matches(LAUNCH + "(OutputPump|ProcessGroup)"))
                .map(words -> words[1] + " " + words[3].substring(LAUNCH.length()))
                .sorted((a, b) -> a.split(" ")[1].compareTo(b.split(" ")[1]))
                .toList();
        try (Stream<Path> files = Files.walk(temporary, 2)) {
            return new Holdings(
                    new File("/proc/" + launcher + "/fd").list().length,
                    Stream.of(new File("/proc/" + launcher + "/task").listFiles())
                            .filter(FinishedChildrenIT::isBatons)
                            .count(),
                    files.count(),
                    objects);
        }
    }

    private static boolean isBatons(File thread) {
        try {
            return Files.readString(thread.toPath().resolve("comm")).startsWith("baton-");
        } catch (IOException ended) {
            return false;
        }
    }

    public static void main(String[] args) throws IOException {
        MPI.Init(args);
        if (args.length > 0) {
            Intercomm.getParent().disconnect();
            MPI.Finalize();
            // Leaves its files, as a killed rank does.
            Runtime.getRuntime().halt(0);
        }
        MPI.COMM_SELF.setErrhandler(MPI.ERRORS_RETURN);
        System.out.println("ready");
        System.in.read();
        String[] child = {FinishedChildrenIT.class.getName(), "child"};
        for (int i = 0; i < 2; i++) {
            MPI.COMM_SELF.spawn("java", child, 1, MPI.INFO_NULL, 0, null).disconnect();
            assertThrows(MPIException.class, () -> MPI.COMM_SELF.spawn("/missing", child, 1, MPI.INFO_NULL, 0, null));
        }
        System.out.println("spawned");
        System.in.readAllBytes();
        MPI.Finalize();
    }
}
