package org.batonmpi.cli.soak;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.batonmpi.link.control.ControlAddress;
import org.batonmpi.mpi.session.Lifecycle;
import org.batonmpi.posix.library.Native;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.Snapshot;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;

/** Looks inside this rank, and harms its connections. It touches nothing of any other process. */
public final class ThisRank {
    private static final int AF_INET = 2;
    private static final int AF_INET6 = 10;
    private static final int SHUT_RDWR = 2;
    private static final int ADDRESS_BYTES = 128;

    private ThisRank() {}

    private static Device device() {
        return Lifecycle.current().device();
    }

    /** Returns the core's state. */
    public static Snapshot snapshot() {
        return device().snapshot();
    }

    /** Returns one of the core's counters. */
    public static long counter(String name) {
        return Objects.requireNonNull(snapshot().counters().get(name), name);
    }

    /** Adds up a counter over all routes. */
    public static long total(ToLongFunction<Snapshot.Route> counter) {
        return snapshot().routes().stream().mapToLong(counter).sum();
    }

    /** Returns the bundle of one of Baton's own netmods. */
    public static Bundle bundleOf(String netmod) {
        return Stream.of(FrameworkUtil.getBundle(device().getClass())
                        .getBundleContext()
                        .getBundles())
                .filter(bundle -> ("org.batonmpi.netmod." + netmod).equals(bundle.getSymbolicName()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("Baton has no bundle for the netmod " + netmod));
    }

    /** Returns the port of this rank's listener. Every path begins as a call to such a port, and keeps that socket. */
    public static int port() {
        try {
            return ControlAddress.parse(device().control().address()).port();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Breaks this process's connections that have one of the ports at either end, behind their netmods' backs.
     *
     * @param reset whether the other end gets a TCP reset, or an early end of the stream
     * @return how many there were
     */
    public static int breakConnections(Set<Integer> ports, boolean reset) {
        int broken = 0;
        try (Arena arena = Arena.ofConfined()) {
            // Connecting to an address of no family is how Linux aborts a connection.
            long nowhere = arena.allocate(ADDRESS_BYTES).address();
            for (String name : Objects.requireNonNull(new java.io.File("/proc/self/fd").list())) {
                // The copy stays the socket that was examined, even if its owner closes it and the number is reused.
                int copy = isSocket(name) ? (int) Native.call(Native.libc("dup"), Integer.parseInt(name)) : -1;
                if (copy < 0) {
                    continue;
                }
                int far = portOf("getpeername", copy, arena);
                if (far >= 0 && (ports.contains(far) || ports.contains(portOf("getsockname", copy, arena)))) {
                    long result = reset
                            ? Native.call(Native.libc("connect"), copy, nowhere, ADDRESS_BYTES)
                            : Native.call(Native.libc("shutdown"), copy, SHUT_RDWR, 0);
                    broken += (int) result == 0 ? 1 : 0;
                }
                Native.call(Native.libc("close"), copy);
            }
        }
        return broken;
    }

    /** Closing a copy of a file's descriptor would drop the process's locks on it. */
    private static boolean isSocket(String descriptor) {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/fd", descriptor))
                    .toString()
                    .startsWith("socket:");
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }

    /** Returns the port at one end of a socket, or -1 if it has none. */
    private static int portOf(String function, int descriptor, Arena arena) {
        MemorySegment address = arena.allocate(ADDRESS_BYTES, Long.BYTES);
        MemorySegment length = arena.allocateFrom(ValueLayout.JAVA_INT, ADDRESS_BYTES);
        int result = (int) Native.call(Native.libc(function), descriptor, address.address(), length.address());
        int family = address.get(ValueLayout.JAVA_SHORT, 0);
        return result == 0 && (family == AF_INET || family == AF_INET6)
                ? address.get(ValueLayout.JAVA_CHAR.withOrder(ByteOrder.BIG_ENDIAN), Short.BYTES)
                : -1;
    }
}
