package org.batonmpi.clusters;

import java.util.List;
import org.batonmpi.harness.Hosts;
import org.batonmpi.harness.Tools;

/** What {@code ss} shows of the JVMs on a host. */
final class Sockets {
    private Sockets() {}

    /** Returns the local ends, as {@code address:port}, of the TCP sockets in a state. */
    static List<String> ofRanks(Hosts hosts, int host, String state) {
        return hosts
                .inNetworkOf(host, Tools.program("ss"), "-Htnp", "state", state)
                .run()
                .assertSuccess()
                .lines()
                .stream()
                // A rank inherits the socket on which Hydra's proxy talks to Hydra.
                .filter(line -> line.contains("\"java\"") && !line.contains("hydra"))
                .map(line -> line.strip().split("\\s+")[2].replaceAll("\\[::ffff:(.*)]", "$1"))
                .toList();
    }
}
