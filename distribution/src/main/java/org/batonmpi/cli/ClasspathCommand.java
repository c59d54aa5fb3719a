package org.batonmpi.cli;

import org.batonmpi.cli.launch.Installation;
import picocli.CommandLine.Command;

/** {@code baton classpath}. */
@Command(
        name = "classpath",
        description = "Prints the class path that compiles a program and runs it under any launcher.")
final class ClasspathCommand implements Runnable {
    @Override
    public void run() {
        System.out.println(Installation.current().classPath());
    }
}
