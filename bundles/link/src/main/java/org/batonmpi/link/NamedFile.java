package org.batonmpi.link;

import java.io.Closeable;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.ThreadLocalRandom;

/** An owner-only file of zeros that a peer opens by its path. Closing unlinks it. */
record NamedFile(Path path) implements Closeable {
    /** Writes every page, because touching a missing one on a full file system is a bus error. */
    static NamedFile create(Path directory, long bytes) throws IOException {
        Path path = directory
                .toAbsolutePath()
                .resolve("baton-" + (ThreadLocalRandom.current().nextLong() >>> 1));
        Files.createFile(path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        try {
            Files.write(path, new byte[Math.toIntExact(bytes)], StandardOpenOption.WRITE);
        } catch (IOException e) {
            Files.delete(path);
            throw e;
        }
        return new NamedFile(path);
    }

    static MemorySegment map(Path path, Arena arena) throws IOException {
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            return channel.map(FileChannel.MapMode.READ_WRITE, 0, channel.size(), arena);
        }
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(path);
    }
}
