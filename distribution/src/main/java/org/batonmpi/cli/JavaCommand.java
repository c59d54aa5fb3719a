package org.batonmpi.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import org.batonmpi.cli.launch.Installation;
import org.batonmpi.cli.launch.RankJvm;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code baton java}. It prints a command, quoted for the shell, with which the {@code baton} script replaces itself. */
@Command(name = "java", description = "Runs java with Baton's jars and flags, as a rank under mpiexec or srun.")
final class JavaCommand implements Callable<Integer> {
    @Parameters(paramLabel = "ARGUMENT", description = "The arguments of java.")
    private List<String> arguments = new ArrayList<>();

    JavaCommand() {}

    JavaCommand(List<String> arguments) {
        this.arguments = arguments;
    }

    @Override
    public Integer call() {
        String classPath = Objects.requireNonNullElse(System.getenv("CLASSPATH"), ".");
        StringJoiner words = new StringJoiner("' '", "'", "'");
        try {
            for (String word : new RankJvm(Installation.current(), List.of()).command(classPath, arguments)) {
                words.add(word.replace("'", "'\\''"));
            }
        } catch (IOException e) {
            System.err.println("baton: " + e.getMessage());
            return Main.USAGE;
        }
        // The JVM prints its own warnings on stdout too, so the script takes only what follows this mark.
        System.out.println("baton-exec: " + words);
        return 0;
    }
}
