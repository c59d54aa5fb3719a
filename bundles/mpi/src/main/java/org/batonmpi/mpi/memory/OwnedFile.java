package org.batonmpi.mpi.memory;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.StringTokenizer;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.batonmpi.link.memory.SharedFile;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.SharedRegion;

/** A file of shared memory that this process holds open for its peers, within its allowance of descriptors and space. */
public final class OwnedFile {
    private static final int MAX_FILES = 256;

    /** The files may have one in so many of the process's descriptors. */
    private static final int DESCRIPTOR_SHARE = 16;

    private static final String LIMIT_LABEL = "Max open files";
    private static final AtomicInteger OPEN = new AtomicInteger();
    private static volatile long descriptorLimit;

    private final SharedFile file;
    private final AtomicBoolean closed = new AtomicBoolean();

    private OwnedFile(SharedFile file) {
        this.file = file;
    }

    /**
     * Makes a file of zeros that may stay open for long. It leaves most descriptors, and half of the free space, to the
     * transports and the program, which cannot do without.
     *
     * @throws IOException saying why there is none
     */
    public static OwnedFile createSpare(long bytes) throws IOException {
        long limit = descriptorLimit();
        OwnedFile made = create(bytes, Math.min(MAX_FILES, limit / DESCRIPTOR_SHARE), 2);
        // Linux hands out the lowest free descriptor, so all those below it are in use.
        if (made.region().descriptor() > limit / 2) {
            made.close();
            throw new IOException("more than half of the process's descriptors are in use");
        }
        return made;
    }

    /**
     * Makes a file of zeros whatever the allowance, for a caller that has no alternative and closes it within its call.
     *
     * @throws IOException saying why there is none
     */
    public static OwnedFile createEssential(long bytes) throws IOException {
        return create(bytes, Long.MAX_VALUE, 1);
    }

    private static OwnedFile create(long bytes, long maxFiles, int spaceShare) throws IOException {
        boolean made = false;
        try {
            if (OPEN.incrementAndGet() > maxFiles) {
                throw new IOException("the process has " + maxFiles + " files of shared memory open");
            }
            Path directory = Path.of(Settings.ofProcess().text(Setting.SHM_DIRECTORY));
            long free = directory.toFile().getUsableSpace();
            if (bytes > free / spaceShare) {
                throw new IOException(directory
                        + (directory.toFile().isDirectory() ? " has " + free + " bytes free" : " is no directory"));
            }
            OwnedFile file = new OwnedFile(SharedFile.create(directory, bytes));
            made = true;
            return file;
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        } finally {
            if (!made) {
                OPEN.decrementAndGet();
            }
        }
    }

    private static long descriptorLimit() throws IOException {
        if (descriptorLimit == 0) {
            try (InputStream in = new FileInputStream("/proc/self/limits")) {
                String limits = new String(in.readAllBytes(), StandardCharsets.US_ASCII);
                String rest = limits.substring(limits.indexOf(LIMIT_LABEL) + LIMIT_LABEL.length());
                descriptorLimit = Long.parseLong(new StringTokenizer(rest).nextToken());
            } catch (NumberFormatException e) {
                throw new IOException("/proc/self/limits gives no limit of descriptors", e);
            }
        }
        return descriptorLimit;
    }

    /** Returns how peers find its first byte, until it is closed. */
    public SharedRegion region() {
        return file.region();
    }

    /** Maps all of it, in an arena that is not confined. If that fails, the file is closed. */
    public MemorySegment map(Arena arena) throws IOException {
        try {
            return file.map(arena);
        } catch (IOException | RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /** Gives the descriptor back. The pages go with the last mapping. Calling it again does nothing. */
    public void close() {
        end(false);
    }

    /** Gives the pages back too, although peers still map them. Nobody may touch them afterwards. */
    void discard() {
        end(true);
    }

    private void end(boolean discards) {
        if (closed.getAndSet(true)) {
            return;
        }
        try {
            if (discards) {
                file.discard();
            } else {
                file.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            OPEN.decrementAndGet();
        }
    }
}
