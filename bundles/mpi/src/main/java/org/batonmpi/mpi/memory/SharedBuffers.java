package org.batonmpi.mpi.memory;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.PhantomReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.batonmpi.spi.SharedRegion;
import org.batonmpi.spi.Store;
import org.jspecify.annotations.Nullable;

/**
 * Makes direct buffers. A large one lies in a file of shared memory, so that peers on this host can map it, until the
 * garbage collector finds it unreachable.
 */
public final class SharedBuffers {
    /** The size from which a buffer is shared. */
    public static final int SHARED_FROM_BYTES = 32 << 10;

    /** A shared buffer's file ends in so many bytes of Baton's own, which start at a cache line and are zero at first. */
    public static final int TRAILER_BYTES = 512;

    /** Leaves room for aligning it. */
    private static final int MAX_BUFFER_BYTES = Integer.MAX_VALUE - 128;

    /** By scope rather than by address, which another buffer may get before the cleaner has run. Guards all the state. */
    private static final Map<MemorySegment.Scope, Backing> BY_SCOPE = new WeakHashMap<>();

    private static final Set<Backing> UNRECLAIMED = new HashSet<>();
    private static final GcPolicy PRESSURE = new GcPolicy();

    /** The file behind a buffer. Running it reclaims the file, and the pages that peers have mapped with it. */
    private static final class Backing extends PhantomReference<MemorySegment.Scope> implements Runnable {
        final OwnedFile file;
        final long address;
        final long bytes;

        Backing(OwnedFile file, MemorySegment segment) {
            super(segment.scope(), null);
            this.file = file;
            this.address = segment.address();
            this.bytes = segment.byteSize();
        }

        /** Synchronised, so that whoever comes second also returns only when the room is there. */
        @Override
        public synchronized void run() {
            try {
                file.discard();
            } finally {
                synchronized (BY_SCOPE) {
                    if (UNRECLAIMED.remove(this)) {
                        PRESSURE.onReclaimed(bytes);
                    }
                }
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
        MemorySegment shared = bytes >= SHARED_FROM_BYTES ? share(bytes) : null;
        if (shared != null) {
            return shared.asByteBuffer().order(ByteOrder.nativeOrder());
        }
        try {
            return new Store((int) bytes).words();
        } catch (OutOfMemoryError e) {
            // The JDK has asked for a collection too, but in the way that can be disabled.
            reclaim();
            return new Store((int) bytes).words();
        }
    }

    /** Returns where peers find the segment's first byte, if it lies in such a buffer. */
    public static @Nullable SharedRegion regionOf(MemorySegment segment) {
        Backing backing;
        synchronized (BY_SCOPE) {
            backing = BY_SCOPE.get(segment.scope());
        }
        if (backing == null) {
            return null;
        }
        SharedRegion file = backing.file.region();
        return new SharedRegion(file.pid(), file.descriptor(), file.key(), segment.address() - backing.address);
    }

    /** Collects garbage, and returns when the files of all the buffers that the program has dropped are gone. */
    public static void reclaim() {
        List<Backing> candidates;
        synchronized (BY_SCOPE) {
            PRESSURE.beforeCollection();
            candidates = new ArrayList<>(UNRECLAIMED);
        }
        long startNs = System.nanoTime();
        GcTrigger.collect();
        long endNs = System.nanoTime();
        for (Backing backing : candidates) {
            if (backing.refersTo(null)) {
                backing.run();
            }
        }
        synchronized (BY_SCOPE) {
            PRESSURE.afterCollection(startNs, endNs);
        }
    }

    /** Returns a file as {@link OwnedFile#createSpare} does, or null. Dropped buffers make way for it, if that is due. */
    public static @Nullable OwnedFile tryCreateFile(long bytes) {
        Runtime runtime = Runtime.getRuntime();
        long heapBytes = runtime.totalMemory() - runtime.freeMemory();
        boolean due;
        synchronized (BY_SCOPE) {
            due = PRESSURE.onAllocation(heapBytes);
        }
        if (due) {
            reclaim();
        }
        while (true) {
            try {
                return OwnedFile.createSpare(bytes);
            } catch (IOException e) {
                synchronized (BY_SCOPE) {
                    if (due || !PRESSURE.onShortage(System.nanoTime())) {
                        return null;
                    }
                }
                due = true;
                reclaim();
            }
        }
    }

    private static @Nullable MemorySegment share(long bytes) {
        OwnedFile file = tryCreateFile((Math.ceilDiv(bytes, TRAILER_BYTES) + 1) * TRAILER_BYTES);
        if (file == null) {
            return null;
        }
        MemorySegment segment;
        try {
            segment = file.map(Arena.ofAuto()).asSlice(0, bytes);
        } catch (IOException e) {
            return null;
        }
        Backing backing = new Backing(file, segment);
        Reclaimer.register(segment.scope(), backing);
        synchronized (BY_SCOPE) {
            UNRECLAIMED.add(backing);
            PRESSURE.onHeld(bytes);
            BY_SCOPE.put(segment.scope(), backing);
        }
        return segment;
    }
}
