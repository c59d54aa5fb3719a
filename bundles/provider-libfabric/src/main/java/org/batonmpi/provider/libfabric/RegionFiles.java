package org.batonmpi.provider.libfabric;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.batonmpi.fabric.port.KernelResource;

/**
 * Names the file in {@code /dev/shm} that each endpoint of the shm provider has, and removes those of dead processes.
 * libfabric's own names hold only a pid, which two containers may both have. A file needs its name for as long as a new
 * peer may come, so it outlives a process that is killed.
 *
 * <pre>
 * baton-libfabric-JOB@PROCESS TABLE@PID@RANDOM
 * </pre>
 *
 * <p>{@code baton run} removes its job's files by the start of that name.
 */
final class RegionFiles {
    private static final String DIRECTORY = "/dev/shm";
    private static final String PREFIX = "baton-libfabric-";
    private static final int MAX_JOB_CHARS = 64;

    private final String job;
    private final String table;
    private final String process;

    RegionFiles(String job) throws IOException {
        this.job = job.substring(0, Math.min(job.length(), MAX_JOB_CHARS)).replaceAll("[^\\w.-]", "_");
        String pid = Long.toString(ProcessHandle.current().pid());
        // Where /proc shows another table than this process's, nobody can be judged by it, so no other name may match.
        boolean ownTable =
                Files.readSymbolicLink(Path.of("/proc/self")).toString().equals(pid);
        table = KernelResource.PROCESS_TABLE.identity().replaceAll("\\D", "") + (ownTable ? "" : "." + pid);
        process = "@" + table + "@" + pid + "@";
    }

    String newName() {
        return PREFIX
                + job
                + process
                + Long.toHexString(ThreadLocalRandom.current().nextLong());
    }

    boolean isOfThisProcess(String name) {
        return name.contains(process);
    }

    /** Removes the files, of any job, whose processes were in this process table and have ended. */
    void removeOrphans() {
        for (String name : Objects.requireNonNullElse(new File(DIRECTORY).list(), new String[0])) {
            String[] parts = name.split("@", -1);
            if (name.startsWith(PREFIX)
                    && parts.length == 4
                    && parts[1].equals(table)
                    && !isOfThisProcess(name)
                    && hasEnded(parts[2])) {
                // It fails for another user's file.
                new File(DIRECTORY, name).delete();
            }
        }
    }

    /** A process that has ended has no executable, even before its parent has collected it. */
    private static boolean hasEnded(String pid) {
        try {
            Files.readSymbolicLink(Path.of("/proc", pid, "exe"));
            return false;
        } catch (IOException e) {
            return e instanceof NoSuchFileException;
        }
    }
}
