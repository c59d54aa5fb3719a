package org.batonmpi.cli;

import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** {@code baton completion}. */
@Command(
        name = "completion",
        description = "Prints the completion script for bash and zsh: eval \"$(baton completion)\".")
final class CompletionCommand implements Runnable {
    @Override
    public void run() {
        System.out.print(AutoComplete.bash("baton", Main.commandLine(List.of())));
    }
}
