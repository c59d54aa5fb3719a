package org.batonmpi.cli;

import java.util.Map;
import mpi.MPIException;
import org.batonmpi.Baton;
import org.batonmpi.cli.launch.Installation;
import org.batonmpi.cli.launch.LaunchException;
import org.batonmpi.spi.netmod.NetModInfo;
import picocli.CommandLine.Command;

/** {@code baton info}. */
@Command(name = "info", description = "Shows the netmods, what each can do here, and why one is unavailable.")
final class InfoCommand implements Runnable {
    @Override
    public void run() {
        Map<String, NetModInfo> netmods;
        try {
            netmods = Baton.transports().describe();
        } catch (MPIException | IllegalArgumentException e) {
            throw new LaunchException(String.valueOf(e.getMessage()), e);
        }
        System.out.println(Main.version() + " in " + Installation.current().home() + ", on Java " + Runtime.version());
        netmods.forEach((name, info) -> {
            System.out.println();
            System.out.println(name + (info.available() ? "" : " (unavailable)"));
            if (info.available()) {
                row("provider", info.provider());
                row("capabilities", info.capabilities().isEmpty() ? "none" : String.join(", ", info.capabilities()));
            }
            info.notes().forEach(note -> row("note", note));
        });
    }

    private static void row(String label, String text) {
        System.out.printf("  %-13s %s%n", label, text);
    }
}
