package org.batonmpi.cli.soak;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/** Something that a process could leak. */
enum LeakGauge {
    HEAP("live heap, KiB", 8 << 10),
    /** The compiler's code goes on growing for a while. */
    RESIDENT("private memory, KiB", 96 << 10),
    CLASSES("loaded classes", 500),
    DESCRIPTORS("descriptors", 4),
    MAPPINGS("shared mappings", 4),
    THREADS("threads", 4);

    final String label;
    /** The most that it may grow. */
    final long slack;

    LeakGauge(String label, long slack) {
        this.label = label;
        this.slack = slack;
    }

    /** Collects garbage, has the C library give back its free lists, and reads every gauge. */
    static long[] readAll() {
        System.gc();
        try {
            ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "systemTrimNativeHeap",
                            null,
                            null);
        } catch (JMException e) {
            throw new IllegalStateException("cannot trim the C library's heap", e);
        }
        return Stream.of(values()).mapToLong(LeakGauge::read).toArray();
    }

    private long read() {
        return switch (this) {
            case HEAP ->
                ManagementFactory.getMemoryPoolMXBeans().stream()
                        .map(pool -> pool.getCollectionUsage())
                        .filter(Objects::nonNull)
                        .mapToLong(usage -> usage.getUsed() >> 10)
                        .sum();
            case RESIDENT ->
                linesOf("status", "RssAnon:")
                        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                        .sum();
            case CLASSES -> ManagementFactory.getClassLoadingMXBean().getLoadedClassCount();
            case DESCRIPTORS -> Objects.requireNonNull(new java.io.File("/proc/self/fd").list()).length;
            case MAPPINGS -> linesOf("maps", " rw-s ").count();
            case THREADS -> ManagementFactory.getThreadMXBean().getThreadCount();
        };
    }

    private static Stream<String> linesOf(String file, String part) {
        try {
            return Files.readAllLines(Path.of("/proc/self", file), StandardCharsets.ISO_8859_1).stream()
                    .filter(line -> line.contains(part));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
