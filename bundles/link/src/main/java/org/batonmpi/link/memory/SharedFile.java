package org.batonmpi.link.memory;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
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
    private static final int PROBES = 32;

    private static volatile int lastDescriptor;

    private final RandomAccessFile file;
    private final SharedRegion region;

    private SharedFile(RandomAccessFile file, SharedRegion region) {
        this.file = file;
        this.region = region;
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
            return new SharedFile(file, new SharedRegion(pid, descriptorOf(key), key, 0));
        } catch (IOException | RuntimeException | Error e) {
            file.close();
            throw e;
        }
    }

    /** Returns how others find the file's first byte, for as long as it is open. */
    public SharedRegion region() {
        return region;
    }

    /** Maps the whole file, in an arena that is not confined. The mapping outlives {@link #close}. */
    public MemorySegment map(Arena arena) throws IOException {
        return Mapper.map(Path.of("/proc/self/fd/" + region.descriptor()), arena);
    }

    /**
     * Maps the whole of the file that a region lies in, in an arena that is not confined.
     *
     * @throws IOException if this process may not, or sees another process under that id
     */
    public static MemorySegment open(SharedRegion region, Arena arena) throws IOException {
        Path link = linkTo(region);
        if (!leadsTo(link, region.key())) {
            throw new IOException(link + " is not the peer's shared memory");
        }
        MemorySegment segment = Mapper.map(link, arena);
        if (!leadsTo(link, region.key())) {
            throw new IOException("the peer has closed " + link + ", and what was mapped may be another file");
        }
        return segment;
    }

    /** Tells whether a region's owner still holds the file open. */
    public static boolean isOpen(SharedRegion region) {
        return leadsTo(linkTo(region), region.key());
    }

    /** Tells whether a region's owner is alive. A process that exits says no here before it closes its files. */
    public static boolean isOwnerAlive(SharedRegion region) {
        return Files.exists(Path.of("/proc/" + region.pid() + "/exe"));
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

    /** Linux hands out the lowest free descriptor, which is seldom far from the last: listing all of them is the exception. */
    private static int descriptorOf(long key) throws IOException {
        int last = lastDescriptor;
        for (int probe = 0; last > 0 && probe < PROBES; probe++) {
            int descriptor = probe % 2 == 0 ? last - probe / 2 : last + probe / 2 + 1;
            if (leadsTo(Path.of("/proc/self/fd/" + descriptor), key)) {
                lastDescriptor = descriptor;
                return descriptor;
            }
        }
        String[] descriptors = new java.io.File("/proc/self/fd").list();
        for (int i = descriptors == null ? -1 : descriptors.length - 1; descriptors != null && i >= 0; i--) {
            if (leadsTo(Path.of("/proc/self/fd", descriptors[i]), key)) {
                int descriptor = Integer.parseInt(descriptors[i]);
                lastDescriptor = descriptor;
                return descriptor;
            }
        }
        throw new IOException("/proc/self/fd does not show this process's files");
    }

    private static Path linkTo(SharedRegion region) {
        return Path.of("/proc/" + region.pid() + "/fd/" + region.descriptor());
    }

    private static boolean leadsTo(Path link, long key) {
        try {
            return Files.readSymbolicLink(link).toString().endsWith("/" + PREFIX + key + " (deleted)");
        } catch (IOException e) {
            return false;
        }
    }
}
