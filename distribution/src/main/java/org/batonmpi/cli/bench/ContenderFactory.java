package org.batonmpi.cli.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batonmpi.cli.bench.Contender.Family;
import org.batonmpi.cli.bench.rank.BufferKind;
import org.batonmpi.cli.launch.Installation;

/** Makes the contenders, building the C twins of some cases for those that need them. */
final class ContenderFactory {
    /** A network namespace with only loopback: the peers otherwise listen on every interface. */
    private static final List<String> ISOLATED =
            List.of("unshare", "--map-root-user", "--net", "sh", "-c", "ip link set lo up && exec \"$@\"", "sh");

    private static final List<String> TUNED =
            List.of("--mca", "smsc", "^cma", "--mca", "btl_vader_single_copy_mechanism", "none");
    private static final List<String> TCP =
            List.of("--mca", "pml", "ob1", "--mca", "btl", "tcp,self", "--mca", "btl_tcp_if_include", "lo");

    /** The peers search their queues from end to end, so a deeper one would take minutes. */
    private static final int MAX_PEER_DEPTH = 10_000;

    /** In Open MPI 4.1's Java bindings, a larger share is never copied into the receiver's array. */
    private static final int MAX_OPEN_MPI_JAVA_SCATTER = 64 << 10;

    private final Workspace workspace;
    private final List<Case> rows;
    private final String java =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private final String classPath = Installation.current().commandJar().toString();
    private final int cores = Runtime.getRuntime().availableProcessors();

    ContenderFactory(Workspace workspace, List<Case> rows) {
        this.rows = rows;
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
            if (row.subject() == Subject.FIRST_USE) {
                line.addAll(List.of("--netmod", netmod[0].equals("shm") ? "tcp" : "shm"));
            } else if (!row.netmod().equals(Case.AUTO)) {
                line.addAll(List.of("--netmod", netmod[0]));
            }
            if (netmod.length == 2) {
                line.add("-J-Dbaton." + netmod[0] + ".provider=" + netmod[1]);
            }
            jvmOptions.forEach(option -> line.add("-J" + option));
            return words(line, row.subject().mainClass().getName());
        };
        return new Contender("Baton", Family.BATON, row -> true, command, Map.of());
    }

    /** Returns the ways to run the C library that is installed under a prefix. */
    List<Contender> installedAt(Path prefix) throws IOException, InterruptedException {
        TwinBuilder twins = new TwinBuilder(workspace, prefix);
        for (Case row : rows) {
            if (row.subject().traits().twin()) {
                twins.build(row.subject());
            }
        }
        if (!Files.exists(prefix.resolve("bin/ompi_info"))) {
            String name = workspace
                    .output(List.of(prefix + "/bin/mpichversion"), Map.of())
                    .lines()
                    .findFirst()
                    .orElse("MPICH")
                    .replaceFirst(" Version:\\s*", " ");
            // These spin without yielding, so with more ranks than cores every message takes a time slice.
            Predicate<Case> runs = row -> row.onSharedMemory() && row.ranks() <= cores;
            return List.of(inC(
                    name,
                    runs,
                    row -> words(
                            ISOLATED, prefix + "/bin/mpiexec", "-n", row.ranks(), twins.executable(row.subject()))));
        }
        String name = openMpiName(prefix);
        Function<List<String>, Function<Case, List<String>>> with =
                options -> row -> words(openMpi(prefix, row, options), twins.executable(row.subject()));
        return List.of(
                inC(name, Case::onSharedMemory, with.apply(List.of())),
                inC(name + " tuned", Case::onSharedMemory, with.apply(TUNED)),
                inC(name + " TCP", Case::onTcp, with.apply(TCP)));
    }

    Contender openMpiJava(Path jar, Path prefix) throws IOException, InterruptedException {
        String libraries = workspace.output(List.of(prefix + "/bin/ompi_info", "--path", "libdir"), Map.of());
        String directory = libraries.substring(libraries.indexOf(':') + 1).strip();
        Predicate<Case> runs = row -> {
            boolean nonblocking = row.subject().isStream()
                    || row.subject().isQueue()
                    || Set.of(Subject.PERSISTENT, Subject.IALLREDUCE).contains(row.subject());
            boolean lost = row.subject() == Subject.SCATTER && row.size() > MAX_OPEN_MPI_JAVA_SCATTER;
            boolean takes = switch (row.buffer()) {
                case DIRECT, PLAIN -> true;
                case HEAP, ARRAY -> !nonblocking && !lost && row.subject() != Subject.OBJECT;
                case SEGMENT, MPIJAVA -> false;
            };
            return takes && suitsJavaPeers(row) && (row.onSharedMemory() || row.onTcp());
        };
        Function<Case, List<String>> command = row -> words(
                openMpi(prefix, row, row.onTcp() ? TCP : List.of()),
                java,
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.library.path=" + directory,
                "-cp",
                jar + File.pathSeparator + classPath,
                row.subject().mainClass().getName());
        return new Contender(openMpiName(prefix) + " Java", Family.JAVA, runs, command, Map.of());
    }

    /** MPJ Express in its multicore mode, which is its fastest on one host. */
    Contender mpjExpress(Path home) {
        Predicate<Case> runs = row -> row.buffer() == BufferKind.MPIJAVA && suitsJavaPeers(row) && row.onSharedMemory();
        Function<Case, List<String>> command = row -> words(
                ISOLATED,
                java,
                "-jar",
                home.resolve("lib/starter.jar"),
                "-np",
                row.ranks(),
                "-cp",
                classPath,
                row.subject().mainClass().getName());
        String path = Path.of(java).getParent() + File.pathSeparator + System.getenv("PATH");
        return new Contender(
                "MPJ Express", Family.JAVA, runs, command, Map.of("MPJ_HOME", home.toString(), "PATH", path));
    }

    private static boolean suitsJavaPeers(Case row) {
        return row.subject().traits().portable() && isShallow(row);
    }

    private static boolean isShallow(Case row) {
        return row.size() <= MAX_PEER_DEPTH || !row.subject().isQueue();
    }

    private static Contender inC(String name, Predicate<Case> runs, Function<Case, List<String>> command) {
        return new Contender(
                name, Family.C, runs.and(row -> row.subject().traits().twin() && isShallow(row)), command, Map.of());
    }

    private String openMpiName(Path prefix) throws IOException, InterruptedException {
        String version = workspace.output(List.of(prefix + "/bin/ompi_info", "--version"), Map.of());
        return version.lines().findFirst().orElse("Open MPI").replace(" v", " ");
    }

    private static List<String> openMpi(Path prefix, Case row, List<String> options) {
        List<String> line =
                words(ISOLATED, prefix + "/bin/mpiexec", "--allow-run-as-root", "--oversubscribe", "-n", row.ranks());
        line.addAll(options);
        return line;
    }

    private static List<String> words(List<?> first, Object... more) {
        return Stream.concat(first.stream(), Stream.of(more))
                .map(String::valueOf)
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
