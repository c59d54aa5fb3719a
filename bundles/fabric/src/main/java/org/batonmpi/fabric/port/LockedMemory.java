package org.batonmpi.fabric.port;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The process's limit on locked memory, {@code ulimit -l}, against which all memory registered for RDMA counts. */
public final class LockedMemory {
    private static final String LABEL = "Max locked memory";

    private LockedMemory() {}

    /** Returns the limit, or {@link Long#MAX_VALUE} if there is none. */
    public static long limitBytes() throws IOException {
        for (String line : Files.readAllLines(Path.of("/proc/self/limits"))) {
            if (line.startsWith(LABEL)) {
                String limit = line.substring(LABEL.length()).strip().split(" ", 2)[0];
                return limit.equals("unlimited") ? Long.MAX_VALUE : Long.parseLong(limit);
            }
        }
        return Long.MAX_VALUE;
    }

    /** Returns what to add to the text of a failure that the limit may have caused. */
    public static String hint() throws IOException {
        long limit = limitBytes();
        return limit == Long.MAX_VALUE ? "" : " (ulimit -l is " + (limit >> 10) + " KiB, and should be unlimited)";
    }
}
