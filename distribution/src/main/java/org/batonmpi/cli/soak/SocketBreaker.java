package org.batonmpi.cli.soak;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import org.batonmpi.posix.library.Native;

/** Breaks TCP connections of this process. It touches nothing of any other. */
public final class SocketBreaker {
    private static final int AF_INET = 2;
    private static final int AF_INET6 = 10;
    private static final int SHUT_RDWR = 2;
    private static final int ADDRESS_BYTES = 128;

    private SocketBreaker() {}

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
