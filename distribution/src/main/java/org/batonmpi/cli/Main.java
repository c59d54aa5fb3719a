package org.batonmpi.cli;

import java.util.List;
import java.util.Set;
import org.batonmpi.cli.bench.BenchCommand;
import org.batonmpi.cli.ctl.CtlCommand;
import org.batonmpi.cli.launch.Launch;
import org.batonmpi.cli.launch.LaunchException;
import org.batonmpi.spi.Spelling;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of {@code baton}. */
@Command(name = "baton", description = "MPI for Java.", synopsisSubcommandLabel = "COMMAND")
public final class Main {
    static final int USAGE = 2;

    private static final List<Class<?>> COMMANDS = List.of(
            RunCommand.class,
            DemoCommand.class,
            SoakCommand.class,
            InfoCommand.class,
            CtlCommand.class,
            BenchCommand.class,
            ClasspathCommand.class,
            JavaCommand.class,
            OptimizeCommand.class,
            CompletionCommand.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Main() {}

    /** Runs a command, and exits with its status. */
    public static void main(String[] args) {
        if (args.length > 0 && args[0].equals("java")) {
            // Every argument is java's, so there is nothing to parse.
            System.exit(new JavaCommand(List.of(args).subList(1, args.length)).call());
        }
        try {
            System.exit(execute(args.length == 0 ? new String[] {"--help"} : args));
        } catch (LaunchException e) {
            System.exit(report(e));
        }
    }

    private static int execute(String[] args) {
        List<String> words = List.of(args);
        Launch launch = args[0].equals("run") ? PlainRun.parse(words.subList(1, args.length)) : null;
        return launch != null ? launch.run() : commandLine(words).execute(args);
    }

    /** Builds the parser: for one command if the first argument names one, since each takes time to build. */
    static CommandLine commandLine(List<String> arguments) {
        String first = arguments.isEmpty() ? "" : arguments.getFirst();
        CommandLine line = new CommandLine(new Main());
        line.getCommandSpec().version(version());
        List<Class<?>> wanted = COMMANDS;
        for (Class<?> command : COMMANDS) {
            if (command.getSimpleName().equalsIgnoreCase(first + "Command")) {
                wanted = List.of(command);
            }
        }
        for (Class<?> command : wanted) {
            line.addSubcommand(command);
        }
        for (CommandLine command : line.getSubcommands().values()) {
            if (!JobOptions.areIn(command.getCommandSpec())) {
                continue;
            }
            if (wanted.size() == 1) {
                SettingFlags.addFor(command.getCommandSpec(), arguments.subList(1, arguments.size()));
            } else {
                SettingFlags.addAll(command.getCommandSpec());
            }
        }
        CommandLine run = line.getSubcommands().get("run");
        if (run != null) {
            // What follows the program is the program's.
            run.setStopAtPositional(true);
        }
        return line.setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setAllowOptionsAsOptionParameters(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpAutoWidth(false)
                .setUsageHelpWidth(110)
                .setUsageHelpLongOptionsMaxWidth(32)
                .setParameterExceptionHandler((mistake, args) -> explain(mistake))
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (failure instanceof LaunchException mistake) {
                        return report(mistake);
                    }
                    throw failure;
                });
    }

    private static int report(LaunchException mistake) {
        System.err.println("baton: " + mistake.getMessage());
        return USAGE;
    }

    static String version() {
        return "Baton " + Main.class.getPackage().getImplementationVersion();
    }

    private static int explain(ParameterException mistake) {
        CommandLine command = mistake.getCommandLine();
        String advice = "see '" + command.getCommandSpec().qualifiedName() + " --help'";
        if (mistake instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String word = unmatched.getUnmatched().getFirst();
            Set<String> choices = word.startsWith("-")
                    ? command.getCommandSpec().optionsMap().keySet()
                    : command.getSubcommands().keySet();
            if (!choices.isEmpty()) {
                advice = "the nearest is " + Spelling.nearest(word.split("=", 2)[0], choices) + "; " + advice;
            }
        }
        System.err.println("baton: " + mistake.getMessage() + "; " + advice);
        return USAGE;
    }
}
