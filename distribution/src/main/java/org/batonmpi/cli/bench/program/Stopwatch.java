package org.batonmpi.cli.bench.program;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Times a rank from just after {@code Init} until just before {@code Finalize}. */
final class Stopwatch {
    private final long startNs = System.nanoTime();

    /** Prints {@code finished RANK SECONDS CHECKSUM COMPILING}, where the last is in seconds of processor time. */
    void report(int rank, double checksum) {
        double seconds = (System.nanoTime() - startNs) / 1e9;
        System.out.println("finished " + rank + " " + seconds + " " + checksum + " " + compilerTimeNs() / 1e9);
    }

    /** {@code CompilationMXBean} gives elapsed time, which includes a compiler's wait for a core. */
    private static long compilerTimeNs() {
        long usedNs = 0;
        try (DirectoryStream<Path> threads = Files.newDirectoryStream(Path.of("/proc/self/task"))) {
            for (Path thread : threads) {
                String times = read(thread, "comm").contains(" Compiler") ? read(thread, "schedstat") : "";
                usedNs += times.isEmpty() ? 0 : Long.parseLong(times.substring(0, times.indexOf(' ')));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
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
