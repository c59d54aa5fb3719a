package org.batonmpi.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * What a process holds of the things that leak.
 *
 * @param descriptors where its open descriptors lead, jar files aside
 * @param mappings its shared mappings
 * @param threads the names of its Java threads
 */
public record Footprint(List<String> descriptors, List<String> mappings, List<String> threads) {
    /** Looks at this process. */
    public static Footprint take() {
        try (Stream<Path> links = Files.list(Path.of("/proc/self/fd"))) {
            return new Footprint(
                    links.map(Footprint::target)
                            .filter(target ->
                                    !target.isEmpty() && !target.endsWith(".jar") && !target.startsWith("/proc/"))
                            .toList(),
                    Files.readAllLines(Path.of("/proc/self/maps")).stream()
                            .filter(line -> line.contains(" rw-s "))
                            .toList(),
                    Thread.getAllStackTraces().keySet().stream()
                            .filter(thread -> !isTheJvms(thread))
                            .map(Thread::getName)
                            .toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits until this process holds no more of each than it did then, and fails if that does not happen. */
    public void awaitNoGrowth() {
        awaitNoGrowth(0);
    }

    /** The same, but for a few mappings that a library makes only when the traffic first happens to need them. */
    public void awaitNoGrowth(int lazyMappings) {
        long deadlineNs = System.nanoTime() + Rig.PATIENCE.toNanos() / 2;
        for (Footprint now = take(); now.exceeds(this, lazyMappings); now = take()) {
            if (System.nanoTime() - deadlineNs > 0) {
                throw new AssertionError("the process has gained " + now.less(this) + " and lost " + less(now));
            }
            LockSupport.parkNanos(10_000_000);
        }
    }

    private boolean exceeds(Footprint earlier, int lazyMappings) {
        return descriptors.size() > earlier.descriptors.size()
                || mappings.size() > earlier.mappings.size() + lazyMappings
                || threads.size() > earlier.threads.size();
    }

    private Footprint less(Footprint earlier) {
        return new Footprint(
                less(descriptors, earlier.descriptors),
                less(mappings, earlier.mappings),
                less(threads, earlier.threads));
    }

    private static List<String> less(List<String> now, List<String> earlier) {
        List<String> rest = new ArrayList<>(now);
        earlier.forEach(rest::remove);
        return rest;
    }

    /** The JVM starts carriers of virtual threads and reapers of processes when it likes. */
    private static boolean isTheJvms(Thread thread) {
        return thread.getClass().getName().startsWith("jdk.internal.")
                || thread.getName().startsWith("VirtualThread-")
                || thread.getName().endsWith("-delayScheduler");
    }

    private static String target(Path link) {
        try {
            return Files.readSymbolicLink(link).toString();
        } catch (IOException closedMeanwhile) {
            return "";
        }
    }
}
