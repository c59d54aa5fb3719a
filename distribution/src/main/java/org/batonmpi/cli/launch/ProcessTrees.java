package org.batonmpi.cli.launch;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Ends processes, and says how one ended. */
final class ProcessTrees {
    /** What the JDK adds to the number of the signal that killed a process. */
    static final int SIGNALLED = 128;

    /** How long the ranks' shutdown hooks get. */
    private static final long GRACE_NS = 300_000_000;

    private ProcessTrees() {}

    /** Ends the processes and all that they started: by SIGTERM, and after a moment by SIGKILL. */
    static void end(List<Process> processes) throws InterruptedException {
        // Through handles, since Process.destroy also closes the pipes, with a rank's last words in them.
        List<ProcessHandle> all = new ArrayList<>();
        for (Process process : processes) {
            all.add(process.toHandle());
        }
        if (!all.isEmpty()) {
            addDescendants(all);
        }
        for (ProcessHandle handle : all) {
            handle.destroy();
        }
        long deadline = System.nanoTime() + GRACE_NS;
        for (Process process : processes) {
            process.waitFor(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        }
        for (ProcessHandle handle : all) {
            handle.destroyForcibly();
        }
    }

    /** Reads the process table once, rather than once for each rank. */
    private static void addDescendants(List<ProcessHandle> family) {
        for (ProcessHandle candidate : ProcessHandle.current().descendants().toList()) {
            // Parents are listed before their children.
            if (candidate.parent().filter(family::contains).isPresent()) {
                family.add(candidate);
            }
        }
    }

    /** Says how a process with this status ended. */
    static String describe(int status) {
        String signal = switch (status - SIGNALLED) {
            case 1 -> "SIGHUP";
            case 2 -> "SIGINT";
            case 6 -> "SIGABRT";
            case 7 -> "SIGBUS";
            case 9 -> "SIGKILL";
            case 11 -> "SIGSEGV";
            case 15 -> "SIGTERM";
            default -> null;
        };
        return signal == null ? "exited with status " + status : "was killed by " + signal + " (status " + status + ")";
    }
}
