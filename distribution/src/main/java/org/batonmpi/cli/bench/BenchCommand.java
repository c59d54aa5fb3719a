package org.batonmpi.cli.bench;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batonmpi.cli.bench.rank.BufferKind;
import org.batonmpi.cli.launch.ClassPath;
import org.batonmpi.cli.launch.Installation;
import org.batonmpi.cli.launch.LaunchException;
import org.batonmpi.spi.SettingCatalog;
import org.batonmpi.spi.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code baton bench}. */
@Command(
        name = "bench",
        description = "Measure Baton, beside other MPI libraries if there are any.",
        sortOptions = false,
        footer = {
            "",
            "For example:",
            "  baton bench cg latency echo:64k,1m --rounds 1 --no-peers",
            "  baton bench --peer /opt/openmpi --svg speed.svg"
        })
public final class BenchCommand implements Callable<Integer> {
    private static final int MAX_SCALE = 100;

    @Parameters(
            paramLabel = "CASE",
            description = "A suite, a case, or a case and sizes (default: headline, the whole programs).")
    private List<String> words = List.of(Suites.HEADLINE);

    @Option(names = "--list", description = "List the suites and the cases.")
    private boolean list;

    @Option(
            names = "--buffer",
            split = ",",
            paramLabel = "KIND",
            description = "One or more of: ${COMPLETION-CANDIDATES}.")
    private List<BufferKind> buffers = new ArrayList<>();

    @Option(
            names = "--netmod",
            split = ",",
            paramLabel = "NAME",
            description = "Netmods, each with a provider if need be: mxm/ucx.")
    private List<String> netmods = new ArrayList<>();

    @Option(
            names = {"-n", "--ranks"},
            split = ",",
            paramLabel = "N",
            description = "Numbers of ranks, for collectives and programs.")
    private List<Integer> ranks = new ArrayList<>();

    @Option(names = "-J", paramLabel = "<JVM option>", description = "An option for the JVMs of Baton's ranks.")
    private List<String> jvmOptions = new ArrayList<>();

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "How often each contender runs (default: ${DEFAULT-VALUE}).")
    private int rounds = 5;

    @Option(
            names = "--warm-up",
            paramLabel = "MS",
            description = "How long a warm case runs before it is timed (default: ${DEFAULT-VALUE}).")
    private int warmUpMs = 1000;

    @Option(
            names = "--time",
            paramLabel = "MS",
            description = "How long a warm case is timed in each round (default: ${DEFAULT-VALUE}).")
    private int measureMs = 100;

    @Option(
            names = "--scale",
            paramLabel = "FACTOR",
            description = "Multiplies the steps of the whole programs (default: ${DEFAULT-VALUE}).")
    private double scale = 1;

    @Option(names = "--share-jobs", description = "Run the warm cases one after another in the same processes.")
    private boolean shareJobs;

    @Option(
            names = "--peer",
            paramLabel = "PREFIX",
            description = "Where Open MPI, MPICH or MVAPICH is installed (default: each on PATH).")
    private List<Path> peers = new ArrayList<>();

    @Option(names = "--no-peers", description = "Do not look for peers on PATH.")
    private boolean noPeers;

    @Option(names = "--openmpi-java", paramLabel = "JAR", description = "The jar of Open MPI's Java bindings.")
    private @Nullable Path openMpiJar;

    @Option(
            names = "--openmpi-java-prefix",
            paramLabel = "PREFIX",
            description = "The Open MPI that has libmpi_java (default: ${DEFAULT-VALUE}).")
    private Path openMpiJavaPrefix = Path.of("/usr");

    @Option(names = "--mpj", paramLabel = "DIR", description = "MPJ Express's home directory.")
    private @Nullable Path mpjHome;

    @Option(names = "--csv", paramLabel = "FILE", description = "Also write the figures as CSV.")
    private @Nullable Path csv;

    @Option(names = "--svg", paramLabel = "FILE", description = "Also plot the ratios.")
    private @Nullable Path svg;

    /** Made by the parser. */
    public BenchCommand() {}

    @Override
    public Integer call() throws InterruptedException {
        if (list) {
            System.out.print(catalogue());
            return 0;
        }
        List<Case> rows = rows();
        try (Workspace workspace = new Workspace()) {
            for (Path report : Stream.of(csv, svg).filter(Objects::nonNull).toList()) {
                // Found out now, and not after minutes of measuring.
                new java.io.FileOutputStream(report.toFile(), true).close();
            }
            Results results = new Results(rows, contenders(new ContenderFactory(workspace, rows)));
            BenchRunner.Plan plan = new BenchRunner.Plan(rounds, warmUpMs, measureMs, scale, shareJobs);
            new BenchRunner(workspace, results, plan, new PrintWriter(System.err, true, System.err.charset())).run();
            System.out.print(Reports.table(results));
            if (csv != null) {
                Files.writeString(csv, Reports.csv(results));
            }
            if (svg != null) {
                Files.writeString(svg, Plot.of(results));
            }
            return results.anyFailed() ? 1 : 0;
        } catch (IOException e) {
            throw new LaunchException(String.valueOf(e.getMessage()), e);
        }
    }

    private List<Case> rows() {
        if (rounds < 1 || warmUpMs < 1 || measureMs < 1) {
            throw new LaunchException("--rounds, --warm-up and --time must be 1 or more");
        }
        if (!(scale > 0 && scale <= MAX_SCALE)) {
            throw new LaunchException("--scale must be above 0 and at most " + MAX_SCALE);
        }
        try {
            List<Case> rows = new Selection(buffers, netmods, ranks).of(words);
            if (rows.isEmpty()) {
                throw new LaunchException("no case of " + String.join(" or ", words) + " takes those options");
            }
            rows.forEach(row -> checkNetmod(row.netmod().split("/", 2)));
            return rows;
        } catch (IllegalArgumentException e) {
            throw new LaunchException(String.valueOf(e.getMessage()), e);
        }
    }

    private static void checkNetmod(String[] nameAndProvider) {
        List<String> installed = Installation.current().netmods();
        if (!nameAndProvider[0].equals(Case.AUTO) && !installed.contains(nameAndProvider[0])) {
            throw new LaunchException(
                    "there is no netmod '" + nameAndProvider[0] + "'; the netmods are " + String.join(", ", installed));
        }
        if (nameAndProvider.length == 2) {
            String key = nameAndProvider[0] + ".provider";
            SettingCatalog catalog = new ClassPath().settingCatalog();
            if (!catalog.declares(key)) {
                throw new LaunchException("netmod " + nameAndProvider[0] + " has no choice of provider");
            }
            catalog.check(Settings.defaults().with(key, nameAndProvider[1]));
        }
    }

    private List<Contender> contenders(ContenderFactory maker) throws IOException, InterruptedException {
        List<Contender> all = new ArrayList<>(List.of(maker.baton(jvmOptions)));
        for (Path prefix : peers.isEmpty() && !noPeers ? ContenderFactory.onPath() : peers) {
            all.addAll(maker.installedAt(holding("--peer", prefix, "bin/mpicc")));
        }
        if (openMpiJar != null) {
            Path prefix = holding("--openmpi-java-prefix", openMpiJavaPrefix, "bin/ompi_info");
            all.add(maker.openMpiJava(holding("--openmpi-java", openMpiJar, ""), prefix));
        }
        if (mpjHome != null) {
            all.add(maker.mpjExpress(holding("--mpj", mpjHome, "lib/starter.jar")));
        }
        return all;
    }

    private static Path holding(String option, Path path, String needed) {
        if (!Files.exists(path.resolve(needed))) {
            throw new LaunchException(option + ": there is no " + path.resolve(needed));
        }
        return path.toAbsolutePath();
    }

    private static String catalogue() {
        StringBuilder text = new StringBuilder();
        for (String suite : Suites.NAMES) {
            List<Case> rows = Suites.named(suite);
            String subjects = rows.stream()
                    .map(row -> row.subject().toString())
                    .distinct()
                    .collect(Collectors.joining(" "));
            text.append("%-13s%3d cases: %s\n".formatted(suite, rows.size(), subjects));
        }
        return text.toString();
    }
}
