package org.batonmpi.mpi.data;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Map;
import java.util.WeakHashMap;
import org.batonmpi.link.memory.SharedFile;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.SharedRegion;
import org.batonmpi.spi.Store;
import org.batonmpi.spi.device.Device;
import org.jspecify.annotations.Nullable;

/** Makes direct buffers. A large one lies in a file of shared memory, so that peers on this host can map it. */
public final class SharedBuffers {
    /** The size from which a buffer is shared. */
    public static final int SHARED_FROM_BYTES = 32 << 10;

    /** Leaves room for aligning it. */
    private static final int MAX_BUFFER_BYTES = Integer.MAX_VALUE - 128;

    /** Each file holds a descriptor. */
    private static final int MAX_FILES = 256;

    /** The collector does not feel these bytes, so dropped buffers may stay for long. */
    private static final long MAX_BYTES = 4L << 30;

    /** By scope rather than by address, which another buffer may get before the cleaner has run. */
    private static final Map<MemorySegment.Scope, Mapping> MAPPINGS = new WeakHashMap<>();

    private static int files;
    private static long sharedBytes;
    private static @Nullable Cleaner cleaner;

    private static final class Mapping implements Runnable {
        final SharedFile file;
        final long address;
        final long bytes;

        Mapping(SharedFile file, long address, long bytes) {
            this.file = file;
            this.address = address;
            this.bytes = bytes;
        }

        @Override
        public void run() {
            try {
                file.discard();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                release(bytes);
            }
        }
    }

    private SharedBuffers() {}

    /** Returns a zeroed direct buffer in native byte order. */
    public static ByteBuffer allocate(long bytes) {
        if (bytes < 0 || bytes > MAX_BUFFER_BYTES) {
            throw new IllegalArgumentException(
                    "a buffer cannot have " + bytes + " bytes; beyond 2 GiB use an array or a MemorySegment");
        }
        MemorySegment shared = bytes >= SHARED_FROM_BYTES ? tryShare(bytes) : null;
        if (shared != null) {
            return shared.asByteBuffer().order(ByteOrder.nativeOrder());
        }
        return new Store((int) bytes).words();
    }

    /** Returns zeroed memory that peers can map until it is unreachable, or null if there is none to be had. */
    public static @Nullable MemorySegment tryShare(long bytes) {
        Cleaner reclaimer = reserve(bytes);
        if (reclaimer == null) {
            return null;
        }
        try {
            Path directory = Path.of(Settings.ofProcess().text(Setting.SHM_DIRECTORY));
            // Half is left to the transports, which cannot do without.
            if (bytes <= directory.toFile().getUsableSpace() / 2) {
                return map(SharedFile.create(directory, bytes), bytes, reclaimer);
            }
        } catch (IOException | IllegalArgumentException e) {
            release(bytes);
            return null;
        }
        release(bytes);
        return null;
    }

    private static MemorySegment map(SharedFile file, long bytes, Cleaner reclaimer) throws IOException {
        MemorySegment segment;
        try {
            segment = file.map(Arena.ofAuto());
        } catch (IOException e) {
            file.close();
            throw e;
        }
        Mapping mapping = new Mapping(file, segment.address(), bytes);
        synchronized (MAPPINGS) {
            MAPPINGS.put(segment.scope(), mapping);
        }
        reclaimer.register(segment.scope(), mapping);
        return segment;
    }

    /** Maps the whole of a peer's file until the result is unreachable. Returns null if this process cannot. */
    public static @Nullable Data tryOpen(SharedRegion region) {
        try {
            return Memory.wrap(SharedFile.open(region, Arena.ofAuto()));
        } catch (IOException e) {
            return null;
        }
    }

    /** Tells whether data may go round the netmods, through peers' memory: not if the user asked for a network. */
    public static boolean mayBypass(Device device) {
        String netmod = device.routes().preferred();
        return netmod.equals("auto") || netmod.equals("shm");
    }

    /** Returns where peers find the segment's first byte, if it lies in shared memory. */
    static @Nullable SharedRegion regionOf(MemorySegment segment) {
        Mapping mapping;
        synchronized (MAPPINGS) {
            mapping = MAPPINGS.get(segment.scope());
        }
        if (mapping == null) {
            return null;
        }
        SharedRegion file = mapping.file.region();
        return new SharedRegion(file.pid(), file.descriptor(), file.key(), segment.address() - mapping.address);
    }

    private static @Nullable Cleaner reserve(long bytes) {
        synchronized (MAPPINGS) {
            if (files == MAX_FILES || sharedBytes + bytes > MAX_BYTES) {
                return null;
            }
            files++;
            sharedBytes += bytes;
            if (cleaner == null) {
                cleaner = Cleaner.create();
            }
            return cleaner;
        }
    }

    private static void release(long bytes) {
        synchronized (MAPPINGS) {
            sharedBytes -= bytes;
            if (--files == 0) {
                // Its thread ends once it is unreachable.
                cleaner = null;
            }
        }
    }
}
