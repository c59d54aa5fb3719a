package org.batonmpi.cli;

import java.util.List;
import java.util.concurrent.Callable;
import org.batonmpi.cli.demo.HeatDemo;
import org.batonmpi.cli.demo.Plate;
import org.batonmpi.cli.launch.Installation;
import org.batonmpi.cli.launch.Launch;
import org.batonmpi.cli.launch.LaunchException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code baton demo}. */
@Command(
        name = "demo",
        sortOptions = false,
        description = "Solves heat diffusion while changing netmods, and checks the answer.")
final class DemoCommand implements Callable<Integer> {
    @Option(
            names = {"-n", "-np"},
            paramLabel = "N",
            description = "The number of ranks (default: 4).")
    private int ranks = 4;

    @Option(names = "--steps", paramLabel = "N", description = "Time steps on each netmod (default: 2000).")
    private int steps = 2000;

    @Mixin
    private JobOptions options = new JobOptions();

    @Override
    public Integer call() {
        if (ranks < 2 || ranks > Plate.SIZE || steps < 1) {
            throw new LaunchException("the demo takes 2 to " + Plate.SIZE + " ranks, and at least one step");
        }
        Launch launch = Launch.ofClass(ranks, HeatDemo.class.getName(), List.of(Integer.toString(steps)));
        return options.applyTo(launch)
                .classPath(Installation.current().commandJar().toString())
                .run();
    }
}
