package org.batonmpi.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.batonmpi.cli.launch.Launch;
import org.batonmpi.cli.launch.LaunchException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code baton run}. */
@Command(
        name = "run",
        description = "Runs a job on this machine.",
        sortOptions = false,
        customSynopsis = "baton run -n N [OPTION]... (Class | File.java | -jar FILE | --exec COMMAND) [ARGUMENT]...")
final class RunCommand implements Callable<Integer> {
    static final String CLASS_PATH = "--class-path";
    static final String JAR = "-jar";

    @Option(
            names = {"-n", "-np", "--np"},
            required = true,
            paramLabel = "N",
            description = "The number of ranks.")
    private int ranks;

    @Option(
            names = {"-cp", "-classpath", CLASS_PATH},
            paramLabel = "PATH",
            description = "The program's class path (default: CLASSPATH, or the current directory).")
    private List<String> classPath = new ArrayList<>();

    @Option(names = JAR, description = "The program is a jar with a Main-Class.")
    private boolean jar;

    @Option(names = "--exec", description = "The program is any command, such as a script that runs java.")
    private boolean exec;

    @Option(names = "--keep-going", description = "Let the other ranks go on when one dies.")
    private boolean keepGoing;

    @Mixin
    private JobOptions options = new JobOptions();

    @Parameters(hidden = true)
    private List<String> program = new ArrayList<>();

    @Override
    public Integer call() {
        if (program.isEmpty() || (jar && exec)) {
            throw new LaunchException("name one program: a class, File.java, -jar FILE or --exec COMMAND");
        }
        List<String> arguments = program.subList(1, program.size());
        Launch launch;
        if (exec) {
            launch = Launch.ofCommand(ranks, program);
        } else if (jar) {
            launch = Launch.ofJar(ranks, program.getFirst(), arguments);
        } else {
            launch = Launch.ofClass(ranks, program.getFirst(), arguments);
        }
        for (String path : classPath) {
            launch.classPath(path);
        }
        return options.applyTo(launch).keepGoing(keepGoing).run();
    }
}
