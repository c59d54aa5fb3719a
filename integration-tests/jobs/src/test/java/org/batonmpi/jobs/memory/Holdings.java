package org.batonmpi.jobs.memory;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Counts this process's files of shared memory, as the kernel shows them. A size tells a test's own from the rings. */
final class Holdings {
    /** A file or a mapping may be this much larger than what was asked for. */
    private static final long MARGIN_BYTES = 8192;

    private Holdings() {}

    static long descriptors(long bytes) {
        long count = 0;
        for (File descriptor : new File("/proc/self/fd").listFiles()) {
            try {
                Path link = descriptor.toPath();
                count += isShared(Files.readSymbolicLink(link).toString()) && fits(Files.size(link), bytes) ? 1 : 0;
            } catch (IOException e) {
                // It has been closed since the listing.
            }
        }
        return count;
    }

    static long mappings(long bytes) {
        try {
            return Files.readAllLines(Path.of("/proc/self/maps")).stream()
                    .filter(Holdings::isShared)
                    .map(line -> line.split("[- ]"))
                    .filter(words -> fits(Long.parseLong(words[1], 16) - Long.parseLong(words[0], 16), bytes))
                    .count();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void await(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
        while (!condition.getAsBoolean()) {
            assertTrue(System.nanoTime() - deadline < 0, "waited in vain until " + what);
            LockSupport.parkNanos(20_000_000);
        }
    }

    private static boolean isShared(String text) {
        return text.matches(".*/baton-[0-9]+ \\(deleted\\)");
    }

    private static boolean fits(long size, long bytes) {
        return size >= bytes && size < bytes + MARGIN_BYTES;
    }
}
