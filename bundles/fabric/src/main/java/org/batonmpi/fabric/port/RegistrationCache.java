package org.batonmpi.fabric.port;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.batonmpi.spi.Data;

/**
 * Keeps the program's buffers registered with one port from one transfer to the next.
 *
 * <p>It must not keep a buffer alive, since the program may need that memory. So it refers weakly to the buffer's
 * {@link Data#anchor}, which the collector clears before it frees the memory. An entry is never used after that, even if
 * new memory has the same address, and goes at the next {@link #sweep}.
 */
final class RegistrationCache {
    private static final int MAX_ENTRIES = 256;

    /** Up to this size, all of a buffer is registered at once, so that its other parts need no registration. */
    private static final long WHOLE_BYTES = 64 << 20;

    /** Registers memory with a library. */
    interface Registrar {
        /** Returns the library's handle of the registration, or zero if it needs none. */
        long register(long address, long length) throws IOException;

        void deregister(long handle);
    }

    /** One registration, and the memory that it covers. */
    static final class Entry {
        final long handle;

        private final WeakReference<Object> anchor;
        private final long address;
        private final long length;
        private int users;
        private long lastUse;

        private Entry(long handle, Object anchor, long address, long length) {
            this.handle = handle;
            this.anchor = new WeakReference<>(anchor);
            this.address = address;
            this.length = length;
        }

        /** Ends the use that {@link #acquire} began. */
        void release() {
            users--;
        }
    }

    private final Registrar registrar;
    private final long limitBytes;
    private final List<Entry> entries = new ArrayList<>();
    private long bytes;
    private long uses;

    /** Makes one that exceeds the limit only by what transfers are using. */
    RegistrationCache(Registrar registrar, long limitBytes) {
        this.registrar = registrar;
        this.limitBytes = limitBytes;
    }

    /** Returns a registration that covers a part of stable data, and that stays until it is released. */
    Entry acquire(Data data, long offset, long length) throws IOException {
        MemorySegment memory = Objects.requireNonNull(data.segment());
        long address = memory.address() + offset;
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            if (entry.address <= address
                    && address + length <= entry.address + entry.length
                    && !entry.anchor.refersTo(null)) {
                return use(entry);
            }
        }
        return use(
                memory.byteSize() <= Math.min(WHOLE_BYTES, limitBytes / 4)
                        ? add(data.anchor(), memory.address(), memory.byteSize())
                        : add(data.anchor(), address, length));
    }

    private Entry use(Entry entry) {
        entry.users++;
        entry.lastUse = ++uses;
        return entry;
    }

    private Entry add(Object anchor, long address, long length) throws IOException {
        sweep();
        boolean evicted = true;
        while (evicted && (bytes + length > limitBytes || entries.size() >= MAX_ENTRIES)) {
            evicted = evictOldest();
        }
        Entry entry = new Entry(registrar.register(address, length), anchor, address, length);
        entries.add(entry);
        bytes += length;
        return entry;
    }

    private boolean evictOldest() {
        int oldest = -1;
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            if (entry.users == 0 && (oldest < 0 || entry.lastUse < entries.get(oldest).lastUse)) {
                oldest = i;
            }
        }
        if (oldest >= 0) {
            drop(oldest);
        }
        return oldest >= 0;
    }

    /** Drops the registrations of buffers that have been collected. */
    void sweep() {
        for (int i = entries.size() - 1; i >= 0; i--) {
            if (entries.get(i).users == 0 && entries.get(i).anchor.refersTo(null)) {
                drop(i);
            }
        }
    }

    private void drop(int index) {
        Entry entry = entries.remove(index);
        bytes -= entry.length;
        if (entry.handle != 0) {
            registrar.deregister(entry.handle);
        }
    }

    long bytes() {
        return bytes;
    }
}
