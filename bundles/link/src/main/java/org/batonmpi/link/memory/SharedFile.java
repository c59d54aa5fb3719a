package org.batonmpi.link.memory;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.ThreadLocalRandom;
import org.batonmpi.spi.SharedRegion;

/**
 * A file of shared memory that has no name, so that nothing is left of it however its owner dies. Other processes of
 * the same user open it through the owner's descriptor in {@code /proc}.
 */
public final class SharedFile implements Closeable {
    private static final String PREFIX = "baton-";
    private static final int ZEROS_BYTES = 64 << 10;

    private final RandomAccessFile file;
    private final SharedRegion region;
    private final long bytes;

    private SharedFile(RandomAccessFile file, SharedRegion region, long bytes) {
        this.file = file;
        this.region = region;
        this.bytes = bytes;
    }

    /**
     * Makes a file of zeros. All its pages exist at once, because touching a missing one on a full file system is a bus
     * error.
     *
     * @throws IOException if the directory is full or read-only, or {@code /proc} is hidden
     */
    public static SharedFile create(Path directory, long bytes) throws IOException {
        long key = ThreadLocalRandom.current().nextLong() & Long.MAX_VALUE;
        Path path = directory.resolve(PREFIX + key);
        Files.createFile(path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        RandomAccessFile file;
        try {
            file = new RandomAccessFile(path.toFile(), "rw");
        } finally {
            Files.delete(path);
        }
        try {
            byte[] zeros = new byte[(int) Math.min(bytes, ZEROS_BYTES)];
            for (long written = 0; written < bytes; written += zeros.length) {
                file.write(zeros, 0, (int) Math.min(zeros.length, bytes - written));
            }
            int pid = (int) ProcessHandle.current().pid();
            return new SharedFile(file, new SharedRegion(pid, descriptorOf(key), key, 0), bytes);
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    /** Returns how others find the file's first byte, for as long as it is open. */
    public SharedRegion region() {
        return region;
    }

    /** Maps the whole file. The mapping outlives {@link #close}. */
    public MemorySegment map(Arena arena) throws IOException {
        return map(Path.of("/proc/self/fd/" + region.descriptor()), bytes, arena);
    }

    /**
     * Maps the whole of the file that a region lies in.
     *
     * @throws IOException if this process may not, or sees another process under that id
     */
    public static MemorySegment open(SharedRegion region, Arena arena) throws IOException {
        Path link = Path.of("/proc/" + region.pid() + "/fd/" + region.descriptor());
        if (!leadsTo(link, region.key())) {
            throw new IOException(link + " is not the peer's shared memory");
        }
        return map(link, Files.size(link), arena);
    }

    /** Gives the pages back although peers still map them. Nobody may touch the memory afterwards. */
    public void discard() throws IOException {
        try (file) {
            file.setLength(0);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private static MemorySegment map(Path link, long bytes, Arena arena) throws IOException {
        // An interrupt would close the channel, and the calling thread may be the program's.
        boolean interrupted = Thread.interrupted();
        try (FileChannel channel = FileChannel.open(link, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            return channel.map(FileChannel.MapMode.READ_WRITE, 0, bytes, arena);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static int descriptorOf(long key) throws IOException {
        String[] descriptors = new java.io.File("/proc/self/fd").list();
        for (int i = descriptors == null ? -1 : descriptors.length - 1; descriptors != null && i >= 0; i--) {
            if (leadsTo(Path.of("/proc/self/fd", descriptors[i]), key)) {
                return Integer.parseInt(descriptors[i]);
            }
        }
        throw new IOException("/proc/self/fd does not show this process's files");
    }

    private static boolean leadsTo(Path link, long key) {
        try {
            return Files.readSymbolicLink(link).toString().endsWith("/" + PREFIX + key + " (deleted)");
        } catch (IOException e) {
            return false;
        }
    }
}
