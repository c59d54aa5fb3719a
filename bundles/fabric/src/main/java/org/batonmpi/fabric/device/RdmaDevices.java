package org.batonmpi.fabric.device;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.batonmpi.link.net.Interfaces;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.Settings;

/** The RDMA devices that the kernel lists. Finding them loads no library. */
public record RdmaDevices(List<RdmaDevice> all) {
    /** Where the kernel lists its devices by class. */
    public static final Path SYSFS = Path.of("/sys/class");

    private static final String UCX = "ucx";
    private static final String LIBFABRIC = "libfabric";

    /** EFA, Omni-Path and True Scale, whose own protocols are libfabric's providers. */
    private static final Set<String> LIBFABRIC_DRIVERS = Set.of("DRIVER=efa", "DRIVER=hfi1", "DRIVER=ib_qib");

    /** The length of the subnet's part of a GID, as in {@code fe80:0000:0000:0000}. */
    private static final int PREFIX_LENGTH = 19;

    /** A table has hundreds of entries, and fills from the front. */
    private static final int GIDS_READ = 16;

    /** Lists the devices of this host. */
    public static RdmaDevices ofThisHost() {
        return in(SYSFS);
    }

    /** Lists the devices in a directory that is laid out as {@link #SYSFS} is. */
    public static RdmaDevices in(Path classes) {
        List<RdmaDevice> found = new ArrayList<>();
        for (String name : list(classes.resolve("cxi"))) {
            List<String> interfaces = list(classes.resolve("cxi", name, "device/net"));
            found.add(new RdmaDevice(name, 1, LIBFABRIC, 0, "Slingshot", Set.copyOf(interfaces)));
        }
        for (String name : list(classes.resolve("infiniband"))) {
            Path device = classes.resolve("infiniband", name);
            for (String port : list(device.resolve("ports"))) {
                if (read(device.resolve("ports", port, "state")).endsWith(" ACTIVE")) {
                    found.add(verbsPort(device, port));
                }
            }
        }
        return new RdmaDevices(List.copyOf(found));
    }

    private static RdmaDevice verbsPort(Path device, String number) {
        Path port = device.resolve("ports", number);
        // UCX cannot drive iWARP, whose node type is RNIC.
        boolean suitsLibfabric = read(device.resolve("node_type")).endsWith("RNIC")
                || !Collections.disjoint(
                        LIBFABRIC_DRIVERS,
                        read(device.resolve("device/uevent")).lines().toList());
        String rate = read(port.resolve("rate"));
        String gid = read(port.resolve("gids/0"));
        Set<String> interfaces = new HashSet<>(list(device.resolve("device/net")));
        for (int index = 0; index < GIDS_READ; index++) {
            interfaces.add(read(port.resolve("gid_attrs/ndevs/" + index)));
        }
        interfaces.remove("");
        return new RdmaDevice(
                device.getFileName().toString(),
                Integer.parseInt(number),
                suitsLibfabric ? LIBFABRIC : UCX,
                rate.contains(" Gb") ? Double.parseDouble(rate.substring(0, rate.indexOf(" Gb"))) : 0,
                read(port.resolve("link_layer")) + " " + gid.substring(0, Math.min(gid.length(), PREFIX_LENGTH)),
                Set.copyOf(interfaces));
    }

    private static List<String> list(Path directory) {
        String[] names = new File(directory.toString()).list();
        if (names == null) {
            return List.of();
        }
        Arrays.sort(names);
        return List.of(names);
    }

    /** Returns nothing for an attribute that the device lacks. */
    private static String read(Path attribute) {
        try {
            return Files.readString(attribute).strip();
        } catch (IOException absent) {
            return "";
        }
    }

    /** Keeps those on the network that {@link Setting#INTERFACE} names. If it names one without RDMA, it keeps all. */
    public RdmaDevices allowedBy(Settings settings) {
        try {
            return all.isEmpty() ? this : on(Interfaces.named(settings.text(Setting.INTERFACE)));
        } catch (IOException reportedByTheCore) {
            return this;
        }
    }

    RdmaDevices on(Set<String> interfaces) {
        List<RdmaDevice> kept = new ArrayList<>(all);
        kept.removeIf(device -> Collections.disjoint(device.interfaces(), interfaces));
        return kept.isEmpty() ? this : new RdmaDevices(List.copyOf(kept));
    }

    /** Tells whether the library with this name is the one that suits the best device. There must be a device. */
    public boolean suit(String library) {
        return best().library().equals(library);
    }

    /** Slingshot tells no rate, and is the machine's main network wherever it is present. */
    private RdmaDevice best() {
        RdmaDevice best = all.getFirst();
        for (RdmaDevice device : all) {
            if (device.gigabits() > best.gigabits() && !best.network().equals("Slingshot")) {
                best = device;
            }
        }
        return best;
    }

    /**
     * Returns one rank's share of the best devices, which are dealt out in turn. A slower device is left out, since it
     * is usually on another network.
     */
    public List<RdmaDevice> shareOf(int localRank, int localSize) {
        if (all.isEmpty()) {
            return all;
        }
        RdmaDevice best = best();
        List<RdmaDevice> alike = new ArrayList<>(all);
        alike.removeIf(device ->
                device.gigabits() != best.gigabits() || !device.network().equals(best.network()));
        int hands = Math.min(localSize, alike.size());
        List<RdmaDevice> share = new ArrayList<>();
        for (int i = localRank % hands; i < alike.size(); i += hands) {
            share.add(alike.get(i));
        }
        return share;
    }
}
