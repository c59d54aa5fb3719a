package org.batonmpi.cli;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import org.batonmpi.cli.launch.Installation;
import org.batonmpi.cli.launch.Launch;
import org.batonmpi.cli.launch.LaunchException;
import org.batonmpi.cli.soak.Soak;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code baton soak}. */
@Command(
        name = "soak",
        sortOptions = false,
        description = "Swaps, updates and breaks every netmod under checked traffic, and looks for leaks.")
final class SoakCommand implements Callable<Integer> {
    private static final int MAX_RANKS = 8;
    private static final int MAX_MINUTES = 525_600;

    /** A heap that is resident from the start leaves any growth of the process to native memory. */
    private static final List<String> FIXED_HEAP = List.of("-Xms192m", "-Xmx192m", "-XX:+AlwaysPreTouch");

    @Option(names = "--minutes", paramLabel = "N", description = "How long to run; may be a fraction (default: 20).")
    private double minutes = 20;

    @Option(
            names = {"-n", "-np"},
            paramLabel = "N",
            description = "The number of ranks (default: 3).")
    private int ranks = 3;

    @Option(names = "--seed", paramLabel = "N", description = "Chooses the messages and faults (default: at random).")
    private long seed = new SplittableRandom().nextInt(1_000_000);

    @Mixin
    private JobOptions options = new JobOptions();

    @Override
    public Integer call() {
        if (ranks < 2 || ranks > MAX_RANKS || !(minutes >= 0 && minutes <= MAX_MINUTES)) {
            throw new LaunchException(
                    "the soak takes 2 to " + MAX_RANKS + " ranks, and 0 to " + MAX_MINUTES + " minutes");
        }
        List<String> arguments = List.of(Long.toString(seed), Long.toString((long) (minutes * 60e9)));
        return options.applyTo(
                        Launch.ofClass(ranks, Soak.class.getName(), arguments).jvmOptions(FIXED_HEAP))
                .classPath(
                        Installation.current().commandJar().resolveSibling("*").toString())
                .run();
    }
}
