package org.batonmpi.fabric.device;

import java.util.Set;

/**
 * A port of an RDMA device whose link is up.
 *
 * @param name the device's name, such as {@code mlx5_0}
 * @param library the name of the library that suits it best
 * @param gigabits its rate in Gb/s, or zero if that is unknown
 * @param network what another port must have in common with it, for the two to be likely to reach each other
 * @param interfaces the network interfaces that belong to it
 */
public record RdmaDevice(
        String name, int port, String library, double gigabits, String network, Set<String> interfaces) {
    /** Returns the name that UCX and most tools know the port by. */
    public String portName() {
        return name + ":" + port;
    }
}
