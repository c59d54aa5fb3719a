package org.batonmpi.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.batonmpi.cli.launch.LaunchException;
import org.batonmpi.cli.launch.StartupCaches;
import picocli.CommandLine.Command;

/** {@code baton optimize}. */
@Command(name = "optimize", description = "Makes the caches with which jobs start quickly.")
final class OptimizeCommand implements Callable<Integer> {
    @Override
    public Integer call() throws InterruptedException {
        try {
            System.out.println("The start-up caches are in " + StartupCaches.make());
            return 0;
        } catch (IOException e) {
            throw new LaunchException("cannot make the start-up caches: " + e, e);
        }
    }
}
