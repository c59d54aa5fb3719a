package org.batonmpi.cli.launch;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** How a rank's JVM is started. Every flag that Baton gives to ranks is here. */
public final class RankJvm {
    /** They come before the user's options, which therefore win. */
    private static final List<String> FLAGS = List.of(
            // Felix and FFM would each warn on stderr.
            "--sun-misc-unsafe-memory-access=allow",
            // A killed JVM would leave its file of counters behind.
            "-XX:+PerfDisableSharedMem",
            // Compiling what only the start of Felix makes warm would slow that start, and then the first messages.
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=CompileThresholdScaling,org.apache.felix.*::*,50.0",
            "-XX:CompileCommand=CompileThresholdScaling,org.osgi.*::*,50.0",
            "-XX:CompileCommand=CompileThresholdScaling,com.sun.org.apache.xerces.*::*,50.0",
            "-XX:CompileCommand=CompileThresholdScaling,jdk.internal.classfile.*::*,20.0",
            "-XX:CompileCommand=CompileThresholdScaling,java.util.*::*,10.0",
            "-XX:CompileCommand=CompileThresholdScaling,java.lang.String*::*,10.0",
            // The JDK's own loop for segments below 64 bytes is slower than its native copy, and bloats every caller.
            "-Djava.lang.foreign.native.threshold.power.copy=0");

    private static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";

    private static final List<String> COLLECTOR = List.of(
            // Its write barrier is a fraction of G1's, and it has no concurrent threads to compete with a spinning
            // rank.
            "-XX:+UseParallelGC",
            // G1's goal. With its own, requests and statuses alone make the young heap grow to most of a gigabyte.
            "-XX:GCTimeRatio=12");

    /**
     * The young heap starts small, and grows if collecting it takes too long. The JVM's own choice is a 192nd of the
     * machine's memory, all of which a rank would have to fault in before it first used any of it again.
     */
    private static final List<String> YOUNG_HEAP = List.of(
            "-XX:NewSize=32m",
            // It comes down to this by itself, but only after copying all that start-up has left seven times.
            "-XX:InitialTenuringThreshold=1",
            // With a terabyte of memory the JVM makes it larger, and would say so in the program's output.
            "-Xlog:gc+ergo=off");

    /** Parts of the names of the options that size the heap or its generations. */
    private static final List<String> HEAP_OPTIONS =
            List.of("-Xmx", "-Xms", "-Xmn", "NewSize", "NewRatio", "HeapSize", "RAM", "Tenur");

    private static final String GC_THREADS = "-XX:ParallelGCThreads=";

    private static final Path HUGE_PAGES = Path.of("/sys/kernel/mm/transparent_hugepage/enabled");

    /** Options that do something besides configuring a JVM, so that trying them out would do it twice. */
    private static final List<String> ACTIVE_OPTIONS =
            List.of("-D", "-agent", "-javaagent", "-Xrun", "-Xlog", "-XX:StartFlightRecording", "-XX:+AlwaysPreTouch");

    private static final List<String> TWO_WORD_OPTIONS = List.of(
            "-p",
            "--module-path",
            "--add-modules",
            "--add-opens",
            "--add-exports",
            "--add-reads",
            "--enable-native-access",
            "--source");

    private final Installation installation;
    private final List<String> userOptions;
    private final int ranks;

    /** Makes one for a rank of unknown company, with the options that the user gave. */
    public RankJvm(Installation installation, List<String> userOptions) {
        this(installation, userOptions, 1);
    }

    /** Makes one for each of so many ranks that share this machine. */
    RankJvm(Installation installation, List<String> userOptions, int ranks) {
        this.ranks = ranks;
        this.installation = installation;
        this.userOptions = userOptions;
    }

    /** Returns the {@code java} that runs this command. */
    static Path java() {
        return Path.of(System.getProperty("java.home"), "bin", "java");
    }

    /**
     * Returns the command that runs {@code java} as a rank.
     *
     * @param classPath the program's class path, unless the arguments have their own
     * @param arguments what follows {@code java}: options, a class and its arguments
     */
    public List<String> command(String classPath, List<String> arguments) throws IOException {
        List<String> options = new ArrayList<>(userOptions);
        String path = classPath;
        List<String> main = List.of();
        int next = 0;
        while (next + 1 < arguments.size() && arguments.get(next).startsWith("-")) {
            String option = arguments.get(next);
            if (option.equals("-cp") || option.equals("-classpath") || option.equals("--class-path")) {
                path = arguments.get(next + 1);
                next += 2;
            } else if (option.equals("-jar")) {
                // java -jar would ignore the class path.
                path = arguments.get(next + 1);
                main = List.of(MainClass.ofJar(path));
                next += 2;
                break;
            } else if (TWO_WORD_OPTIONS.contains(option)) {
                options.addAll(arguments.subList(next, next + 2));
                next += 2;
            } else {
                options.add(option);
                next++;
            }
        }
        List<String> command = new ArrayList<>();
        command.add(java().toString());
        command.addAll(flagsBeside(options));
        command.add("-cp");
        // Baton's jars come first, so that another MPI's package mpi on the program's path is never loaded.
        command.add(installation.classPath() + (path.isEmpty() ? "" : File.pathSeparator + path));
        command.addAll(options);
        command.addAll(main);
        command.addAll(arguments.subList(next, arguments.size()));
        return command;
    }

    /** Returns Baton's flags, without those that the user's options contradict. */
    private List<String> flagsBeside(List<String> options) {
        List<String> all = new ArrayList<>(options);
        for (String variable : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")) {
            all.addAll(List.of(
                    Objects.requireNonNullElse(System.getenv(variable), "").split(" ")));
        }
        boolean choseCollector = false;
        boolean sizesHeap = false;
        for (String option : all) {
            for (String name : HEAP_OPTIONS) {
                sizesHeap |= option.startsWith("-X") && option.contains(name);
            }
            choseCollector |= option.startsWith("-XX:+Use") && option.endsWith("GC");
        }
        List<String> flags = new ArrayList<>(FLAGS);
        flags.addAll(StartupCaches.rankFlags(all));
        if (!all.contains("--illegal-native-access=deny")) {
            flags.add(NATIVE_ACCESS);
        }
        if (!choseCollector) {
            flags.addAll(COLLECTOR);
            if (!sizesHeap) {
                flags.addAll(YOUNG_HEAP);
            }
            // A collector's threads wait for each other, and the other ranks keep their cores busy.
            if (ranks > 1 && !String.join(" ", all).contains(GC_THREADS)) {
                flags.add(GC_THREADS + Math.max(1, Runtime.getRuntime().availableProcessors() / ranks));
            }
        }
        if (hasHugePagesOnRequest()) {
            // Otherwise every 4 KiB of fresh heap, or fifty messages' Status, costs a page fault.
            flags.add("-XX:+UseTransparentHugePages");
        }
        return flags;
    }

    /** Where the kernel has none, the JVM warns of the request. */
    private static boolean hasHugePagesOnRequest() {
        try {
            return Files.readString(HUGE_PAGES).contains("[madvise]");
        } catch (IOException e) {
            return false;
        }
    }

    static boolean startsWithAny(String option, List<String> prefixes) {
        for (String prefix : prefixes) {
            if (option.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    /** Says whether the user gave nothing but system properties. */
    boolean isPlain() {
        for (String option : userOptions) {
            if (!option.startsWith("-D")) {
                return false;
            }
        }
        return true;
    }

    /** Tries the user's options on one JVM, so that a bad one is reported once. */
    void checkOptions() throws IOException, InterruptedException {
        List<String> tried = new ArrayList<>();
        for (String option : userOptions) {
            if (!startsWithAny(option, ACTIVE_OPTIONS)) {
                tried.add(option);
            }
        }
        if (tried.isEmpty()) {
            return;
        }
        List<String> command = new ArrayList<>(List.of(java().toString()));
        command.addAll(flagsBeside(tried));
        command.addAll(tried);
        command.add("-version");
        Process trial = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(trial.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (trial.waitFor() != 0) {
            throw new LaunchException("java refuses " + String.join(" ", tried) + ":\n" + output.strip());
        }
    }
}
