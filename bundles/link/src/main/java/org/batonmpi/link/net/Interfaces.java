package org.batonmpi.link.net;

import java.io.IOException;
import java.math.BigInteger;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.batonmpi.spi.Setting;

/** Chooses the addresses that a rank listens on and tells its peers. */
public final class Interfaces {
    /** Keeps the published address within a launcher's limit on values. */
    private static final int MAX_ADDRESSES = 8;

    private Interfaces() {}

    /**
     * Returns the addresses, the likeliest to be reachable first.
     *
     * @param choice {@code auto}, or interface names and subnets separated by commas
     * @param oneHost whether the whole job is on this host
     */
    public static List<InetAddress> choose(String choice, boolean oneHost) throws IOException {
        boolean automatic = choice.equalsIgnoreCase("auto");
        if (automatic && oneHost) {
            return List.of(InetAddress.getLoopbackAddress());
        }
        List<InetAddress> chosen = new ArrayList<>();
        StringJoiner present = new StringJoiner(", ");
        for (NetworkInterface device : Collections.list(NetworkInterface.getNetworkInterfaces())) {
            for (InetAddress scoped :
                    device.isUp() ? Collections.list(device.getInetAddresses()) : List.<InetAddress>of()) {
                InetAddress address = InetAddress.getByAddress(scoped.getAddress());
                if (!(address instanceof Inet6Address && address.isLinkLocalAddress())) {
                    present.add(device.getName() + " " + address.getHostAddress());
                    if (automatic ? !address.isLoopbackAddress() : matches(choice, device, address)) {
                        chosen.add(address);
                    }
                }
            }
        }
        if (chosen.isEmpty() && !automatic) {
            throw new IOException(
                    Setting.INTERFACE.property() + " is '" + choice + "', but this host has only " + present);
        }
        chosen.sort(Comparator.comparing(address -> address instanceof Inet6Address));
        return chosen.isEmpty()
                ? List.of(InetAddress.getLoopbackAddress())
                : chosen.subList(0, Math.min(chosen.size(), MAX_ADDRESSES));
    }

    /** Returns the names of the interfaces that a choice selects. The choice {@code auto} names none. */
    public static Set<String> named(String choice) throws IOException {
        Set<String> names = new HashSet<>();
        for (NetworkInterface device : Collections.list(NetworkInterface.getNetworkInterfaces())) {
            for (InetAddress address : Collections.list(device.getInetAddresses())) {
                if (matches(choice, device, address)) {
                    names.add(device.getName());
                }
            }
        }
        return names;
    }

    private static boolean matches(String choice, NetworkInterface device, InetAddress address) throws IOException {
        for (String item : choice.split(",")) {
            String[] parts = item.strip().split("/");
            if (parts.length == 2
                    ? isIn(address, parts[0].strip(), parts[1].strip())
                    : parts[0].equalsIgnoreCase(device.getName()) || parts[0].equals(address.getHostAddress())) {
                return true;
            }
        }
        return false;
    }

    private static boolean isIn(InetAddress address, String network, String prefix) throws IOException {
        try {
            byte[] wanted = InetAddress.ofLiteral(network).getAddress();
            int hostBits = wanted.length * Byte.SIZE - Integer.parseUnsignedInt(prefix);
            if (hostBits < 0 || hostBits > wanted.length * Byte.SIZE) {
                throw new IllegalArgumentException("the prefix is too long");
            }
            return wanted.length == address.getAddress().length
                    && new BigInteger(1, wanted)
                                    .xor(new BigInteger(1, address.getAddress()))
                                    .bitLength()
                            <= hostBits;
        } catch (IllegalArgumentException e) {
            throw new IOException(Setting.INTERFACE.property() + ": " + network + "/" + prefix + " is not a subnet", e);
        }
    }
}
