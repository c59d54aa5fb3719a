package org.batonmpi.cli.bench.rank;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Lets a JVM settle: its heap, and, as {@code /proc} shows them, its compilers and the start of Baton's shell. */
final class JvmSettler {
    private static final long REST_NS = 2_000_000;

    private static final int GARBAGE_BYTES = 64 << 10;

    private static boolean heapTouched;

    @SuppressWarnings("UnusedVariable") // Stored, so that the compiler keeps the allocation.
    private byte @Nullable [] garbage;

    private final List<Path> threads = new ArrayList<>();

    private @Nullable Path toolStarter;

    JvmSettler() throws IOException {
        try (DirectoryStream<Path> tasks = Files.newDirectoryStream(Path.of("/proc/self/task"))) {
            for (Path rankCase : tasks) {
                if (read(rankCase, "comm").contains(" Compiler")) {
                    threads.add(rankCase);
                } else if (read(rankCase, "comm").startsWith("baton-tools")) {
                    toolStarter = rankCase;
                }
            }
        }
    }

    /** Makes garbage until the JVM has collected once, since the first use of each page of the heap is slow. */
    void touchYoungHeap() {
        while (!heapTouched) {
            long freeBytes = Runtime.getRuntime().freeMemory();
            garbage = new byte[GARBAGE_BYTES];
            heapTouched = Runtime.getRuntime().freeMemory() > freeBytes + GARBAGE_BYTES;
        }
    }

    /** Sleeps while a compiler has work, so that it gets a core. Returns the processor time that they have had. */
    long rest(long deadlineNs) {
        while (toolStarter != null && Files.exists(toolStarter)) {
            LockSupport.parkNanos(REST_NS);
        }
        long usedNs = 0;
        for (Path thread : threads) {
            while (read(thread, "stat").contains(") R ") && System.nanoTime() < deadlineNs) {
                LockSupport.parkNanos(REST_NS);
            }
            String times = read(thread, "schedstat");
            usedNs += times.isEmpty() ? 0 : Long.parseLong(times.substring(0, times.indexOf(' ')));
        }
        return usedNs;
    }

    private static String read(Path thread, String file) {
        try {
            return Files.readString(thread.resolve(file), StandardCharsets.ISO_8859_1);
        } catch (IOException threadHasEnded) {
            return "";
        }
    }
}
