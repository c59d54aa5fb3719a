package org.batonmpi.cli.bench;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batonmpi.cli.bench.Contender.Family;
import org.batonmpi.cli.bench.rank.BufferKind;
import org.batonmpi.cli.bench.rank.RankMain;
import org.batonmpi.cli.launch.Installation;

/** Makes the contenders, building the C twin for those that need it. */
final class ContenderFactory {
    private static final List<String> TWIN =
            List.of("twin.h", "harness.c", "point-to-point.c", "collectives.c", "one-sided.c", "programs.c");

    /** A network namespace with only loopback: the peers otherwise listen on every interface. */
    private static final List<String> ISOLATED =
            List.of("unshare", "--map-root-user", "--net", "sh", "-c", "ip link set lo up && exec \"$@\"", "sh");

    /** The peers search their queues from end to end, so a deeper one would take minutes. */
    private static final int MAX_PEER_DEPTH = 10_000;

    private final Workspace workspace;
    private final String java =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private final String classPath = Installation.current().commandJar().toString();
    private final int cores = Runtime.getRuntime().availableProcessors();

    ContenderFactory(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Returns the prefixes of the MPIs whose compilers and launchers are on the path. */
    static List<Path> onPath() throws IOException {
        Set<Path> prefixes = new LinkedHashSet<>();
        for (String entry : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator)) {
            Path bin = Path.of(entry);
            if (bin.endsWith("bin")
                    && Files.isExecutable(bin.resolve("mpicc"))
                    && Files.isExecutable(bin.resolve("mpiexec"))) {
                prefixes.add(bin.toRealPath().resolve("..").normalize());
            }
        }
        return List.copyOf(prefixes);
    }

    Contender baton(List<String> jvmOptions) {
        Path script = Installation.current().home().resolve("bin/baton");
        Function<Case, List<String>> command = row -> {
            String[] netmod = row.netmod().split("/", 2);
            List<String> line = words(List.of(script), "run", "-n", row.ranks(), "-cp", classPath);
            if (!row.netmod().equals(Case.AUTO)) {
                line.addAll(List.of("--netmod", netmod[0]));
            }
            if (netmod.length == 2) {
                line.add("-J-Dbaton." + netmod[0] + ".provider=" + netmod[1]);
            }
            jvmOptions.forEach(option -> line.add("-J" + option));
            return words(line, RankMain.class.getName());
        };
        return new Contender("Baton", Family.BATON, Optional::of, command, Map.of());
    }

    /** Returns the ways to run the C library that is installed under a prefix. */
    List<Contender> installedAt(Path prefix) throws IOException, InterruptedException {
        Path twin = buildTwin(prefix);
        if (!Files.exists(prefix.resolve("bin/ompi_info"))) {
            String name = workspace
                    .output(List.of(prefix + "/bin/mpichversion"), Map.of())
                    .lines()
                    .findFirst()
                    .orElse("MPICH")
                    .replaceFirst(" Version:\\s*", " ");
            // These spin without yielding, so with more ranks than cores every message takes a time slice.
            Predicate<Case> runs = row -> row.onSharedMemory() && row.ranks() <= cores;
            return List.of(inC(name, runs, row -> words(ISOLATED, prefix + "/bin/mpiexec", "-n", row.ranks(), twin)));
        }
        String name = openMpiName(prefix);
        return List.of(
                inC(name, Case::onSharedMemory, row -> words(openMpi(prefix, row), twin)),
                inC(
                        name + " tuned",
                        Case::onSharedMemory,
                        row -> words(
                                openMpi(prefix, row),
                                "--mca",
                                "smsc",
                                "^cma",
                                "--mca",
                                "btl_vader_single_copy_mechanism",
                                "none",
                                twin)),
                inC(
                        name + " TCP",
                        row -> row.netmod().equals("tcp"),
                        row -> words(
                                openMpi(prefix, row),
                                "--mca",
                                "pml",
                                "ob1",
                                "--mca",
                                "btl",
                                "tcp,self",
                                "--mca",
                                "btl_tcp_if_include",
                                "lo",
                                twin)));
    }

    Contender openMpiJava(Path jar, Path prefix) throws IOException, InterruptedException {
        String libraries = workspace.output(List.of(prefix + "/bin/ompi_info", "--path", "libdir"), Map.of());
        String directory = libraries.substring(libraries.indexOf(':') + 1).strip();
        Function<Case, Optional<Case>> stands = row -> {
            boolean nonblocking = Set.of(
                            Subject.STREAM,
                            Subject.MATCH,
                            Subject.UNEXPECTED,
                            Subject.WAITANY,
                            Subject.PERSISTENT,
                            Subject.IALLREDUCE)
                    .contains(row.subject());
            boolean takes = switch (row.buffer()) {
                case DIRECT, PLAIN -> true;
                case HEAP, ARRAY -> !nonblocking && row.subject() != Subject.OBJECT;
                case SEGMENT, MPIJAVA -> false;
            };
            return Optional.of(row).filter(it -> takes && suitsJavaPeers(it));
        };
        Function<Case, List<String>> command = row -> words(
                openMpi(prefix, row),
                java,
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.library.path=" + directory,
                "-cp",
                jar + File.pathSeparator + classPath,
                RankMain.class.getName());
        return new Contender(openMpiName(prefix) + " Java", Family.JAVA, stands, command, Map.of());
    }

    /** MPJ Express in its multicore mode, which is its fastest on one host. It has only arrays. */
    Contender mpjExpress(Path home) {
        Function<Case, Optional<Case>> stands = row -> Optional.of(row)
                .filter(it ->
                        suitsJavaPeers(it) && it.subject().traits().buffers().contains(BufferKind.MPIJAVA))
                .map(it -> it.with(BufferKind.MPIJAVA));
        Function<Case, List<String>> command = row -> words(
                ISOLATED,
                java,
                "-jar",
                home.resolve("lib/starter.jar"),
                "-np",
                row.ranks(),
                "-cp",
                classPath,
                RankMain.class.getName());
        String path = Path.of(java).getParent() + File.pathSeparator + System.getenv("PATH");
        return new Contender(
                "MPJ Express", Family.JAVA, stands, command, Map.of("MPJ_HOME", home.toString(), "PATH", path));
    }

    private static boolean suitsJavaPeers(Case row) {
        return row.subject().traits().portable() && row.onSharedMemory() && isShallow(row);
    }

    private static boolean isShallow(Case row) {
        return row.size() <= MAX_PEER_DEPTH
                || !Set.of(Subject.MATCH, Subject.UNEXPECTED, Subject.WAITANY).contains(row.subject());
    }

    private static Contender inC(String name, Predicate<Case> runs, Function<Case, List<String>> command) {
        Function<Case, Optional<Case>> stands = row -> Optional.of(row)
                .filter(it -> it.subject().traits().twin() && isShallow(it) && runs.test(it))
                .map(it -> new Case(it.subject(), it.size(), BufferKind.DIRECT, Case.AUTO, it.ranks()));
        return new Contender(name, Family.C, stands, command, Map.of());
    }

    private String openMpiName(Path prefix) throws IOException, InterruptedException {
        String version = workspace.output(List.of(prefix + "/bin/ompi_info", "--version"), Map.of());
        return version.lines().findFirst().orElse("Open MPI").replace(" v", " ");
    }

    private static List<String> openMpi(Path prefix, Case row) {
        return words(ISOLATED, prefix + "/bin/mpiexec", "--allow-run-as-root", "--oversubscribe", "-n", row.ranks());
    }

    private Path buildTwin(Path prefix) throws IOException, InterruptedException {
        Path directory = Files.createTempDirectory(workspace.directory(), "twin");
        Path program = directory.resolve("twin");
        List<String> command = words(List.of(prefix + "/bin/mpicc"), "-O3", "-march=native", "-o", program);
        for (String name : TWIN) {
            try (InputStream source =
                    Objects.requireNonNull(ContenderFactory.class.getResourceAsStream("twin/" + name))) {
                Files.copy(source, directory.resolve(name));
            }
            if (name.endsWith(".c")) {
                command.add(directory.resolve(name).toString());
            }
        }
        String compiler = System.getenv().getOrDefault("CC", "cc");
        workspace.output(
                words(command, "-Wl,-rpath," + prefix + "/lib", "-lm"),
                Map.of("OMPI_CC", compiler, "MPICH_CC", compiler));
        return program;
    }

    private static List<String> words(List<?> first, Object... more) {
        return Stream.concat(first.stream(), Stream.of(more))
                .map(String::valueOf)
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
