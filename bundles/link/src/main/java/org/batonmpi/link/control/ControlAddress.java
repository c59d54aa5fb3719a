package org.batonmpi.link.control;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Where a rank listens. As text: {@code host/port/address,address}.
 *
 * @param host the same for all processes of one kernel
 * @param port the listener's port
 * @param addresses its numeric addresses, the likeliest first
 */
public record ControlAddress(String host, int port, List<String> addresses) {
    /** Reads the text form. */
    public static ControlAddress parse(String text) throws IOException {
        String[] parts = text.split("/");
        try {
            if (parts.length == 3 && Integer.parseInt(parts[1]) >>> 16 == 0) {
                return new ControlAddress(parts[0], Integer.parseInt(parts[1]), List.of(parts[2].split(",")));
            }
        } catch (NumberFormatException e) {
            throw new IOException("not the address of a rank: " + text, e);
        }
        throw new IOException("not the address of a rank: " + text);
    }

    /** Returns the {@link #host} of this process. */
    public static String localHost() throws IOException {
        return Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).substring(0, 13);
    }

    @Override
    public String toString() {
        return host + "/" + port + "/" + String.join(",", addresses);
    }
}
