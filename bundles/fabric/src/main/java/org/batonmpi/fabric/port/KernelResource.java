package org.batonmpi.fabric.port;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** Something that two processes on one kernel may or may not share, and that a library's shared memory relies on. */
public enum KernelResource {
    /** A pid means the same process to both. */
    PROCESS_TABLE("a process table"),
    /** Each may open the other's files and read its memory. */
    USER("a user"),
    /** A System V id means the same segment to both. */
    IPC_NAMESPACE("an IPC namespace"),
    /** A name in {@code /dev/shm} means the same file to both. */
    DEV_SHM("/dev/shm");

    final String label;

    KernelResource(String label) {
        this.label = label;
    }

    /** Returns a line of text that is equal in two processes of one kernel if they share the resource. */
    public String identity() throws IOException {
        return switch (this) {
            case PROCESS_TABLE -> namespace("pid");
            case USER -> namespace("user") + Files.getAttribute(Path.of("/proc/self"), "unix:uid");
            case IPC_NAMESPACE -> namespace("ipc");
            case DEV_SHM ->
                String.valueOf(Files.readAttributes(Path.of("/dev/shm"), BasicFileAttributes.class)
                        .fileKey());
        };
    }

    private static String namespace(String kind) throws IOException {
        return Files.readSymbolicLink(Path.of("/proc/self/ns", kind)).toString();
    }
}
