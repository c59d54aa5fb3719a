package org.batonmpi.netmod.shm;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import org.batonmpi.link.LinkSet;

/**
 * The business card, which tells whether a peer on this kernel is in a container that no ring can be shared with. A
 * ring's file is opened through its owner's descriptor or by its path, so the two need a process table or a directory
 * in common.
 *
 * <pre>
 * wire version (1) | texts, each ended by a zero: the process table; for each directory, its path and its identity
 * </pre>
 */
final class ShmCard {
    private static final String END = "\0";

    private final String processTable = processTable();
    private final byte[] bytes;

    /** @param directories where this process would make a ring's file */
    ShmCard(List<String> directories) {
        StringBuilder text = new StringBuilder().append((char) LinkSet.WIRE_VERSION);
        text.append(processTable).append(END);
        for (String directory : directories) {
            text.append(directory).append(END).append(identity(directory)).append(END);
        }
        bytes = text.toString().getBytes(StandardCharsets.UTF_8);
    }

    byte[] bytes() {
        return bytes.clone();
    }

    static boolean hasOwnVersion(byte[] card) {
        return card.length > 0 && card[0] == LinkSet.WIRE_VERSION;
    }

    /** Tells whether a peer on this kernel may be able to map a ring. Only trying shows that it can. */
    boolean sharesSomethingWith(byte[] card) {
        String[] texts = new String(card, 1, card.length - 1, StandardCharsets.UTF_8).split(END, -1);
        boolean shares = texts[0].equals(processTable);
        for (int i = 1; !shares && i + 1 < texts.length; i += 2) {
            shares = !texts[i + 1].isEmpty() && texts[i + 1].equals(identity(texts[i]));
        }
        return shares;
    }

    private static String processTable() {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/ns/pid")).toString();
        } catch (IOException hidden) {
            return "";
        }
    }

    /** Returns the device and inode of a directory, or nothing if it is missing. */
    private static String identity(String directory) {
        try {
            return String.valueOf(Files.readAttributes(Path.of(directory), BasicFileAttributes.class)
                    .fileKey());
        } catch (IOException | InvalidPathException missing) {
            return "";
        }
    }
}
