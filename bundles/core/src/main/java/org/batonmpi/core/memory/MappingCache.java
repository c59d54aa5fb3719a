package org.batonmpi.core.memory;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.batonmpi.link.memory.SharedFile;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.SharedRegion;
import org.jspecify.annotations.Nullable;

/**
 * One session's mappings of its peers' shared buffers. A buffer stays mapped until its owner has dropped it or died.
 *
 * <p>Any thread may add a mapping, but only {@link #sweep}, {@link #close} and {@link PeerMappings#unmapAll} take one
 * away. The engine calls those under its lock, so no mapping is closed while the engine copies.
 */
public final class MappingCache {
    /** Linux gives a process 65,530 mappings by default, and the JVM dies if it cannot have one. */
    private static final int MAX_MAPPINGS = 16 << 10;

    private static final long SWEEP_INTERVAL_NS = 200_000_000;

    /** A check is a system call of a few microseconds. */
    private static final int CHECKS_PER_SWEEP = 64;

    private final Executor cleaner;
    private final Map<ProcessId, PeerMappings> peers = new ConcurrentHashMap<>();

    /** The one that has gone unchecked for longest comes first. */
    private final ArrayDeque<Mapping> mappings = new ArrayDeque<>(0);

    private int addedSinceSweep;
    private long sweptNs;
    private boolean closed;

    /**
     * Makes an empty one.
     *
     * @param cleaner runs the unmapping, which has to stop every thread of the JVM for a moment
     */
    public MappingCache(Executor cleaner) {
        this.cleaner = cleaner;
    }

    /** Returns the mappings of one peer, which are the same object for the whole session. */
    public PeerMappings of(ProcessId peer) {
        PeerMappings known = peers.get(peer);
        if (known != null) {
            return known;
        }
        PeerMappings made = new PeerMappings(this);
        known = peers.putIfAbsent(peer, made);
        return known != null ? known : made;
    }

    /** Unmaps buffers that their owners have dropped. Call it several times a second; most calls do nothing. */
    public synchronized void sweep(long nowNs) {
        if (addedSinceSweep == 0 && Math.abs(nowNs - sweptNs) < SWEEP_INTERVAL_NS) {
            return;
        }
        // Checking outruns adding, however fast the peers go through their buffers.
        int checks = Math.min(mappings.size(), CHECKS_PER_SWEEP + 2 * addedSinceSweep);
        sweptNs = nowNs;
        addedSinceSweep = 0;
        for (; checks > 0; checks--) {
            // It stays queued until it has been dealt with, since that may run out of memory.
            Mapping mapping = mappings.element();
            if (mapping.isObsolete(nowNs)) {
                unmap(mapping);
                mappings.remove();
            } else {
                mappings.add(mappings.remove());
            }
        }
    }

    /** Unmaps everything, and maps nothing more. */
    public synchronized void close() {
        closed = true;
        while (!mappings.isEmpty()) {
            unmap(mappings.remove());
        }
    }

    @SuppressWarnings("MustBeClosedChecker") // The mapping owns the arena.
    synchronized @Nullable MemorySegment open(PeerMappings peer, SharedRegion file) {
        Mapping mapping = peer.at(file.descriptor());
        if (mapping != null && mapping.file.key() == file.key()) {
            return mapping.segment;
        }
        if (closed || mappings.size() == MAX_MAPPINGS) {
            return null;
        }
        Arena arena = Arena.ofShared();
        try {
            mapping = new Mapping(peer, file, arena, SharedFile.open(file, arena));
        } catch (IOException e) {
            peer.onRefused();
            cleaner.execute(arena::close);
            return null;
        }
        mappings.add(mapping);
        peer.add(mapping);
        addedSinceSweep++;
        return mapping.segment;
    }

    synchronized void unmapAll(PeerMappings peer) {
        for (int left = mappings.size(); left > 0; left--) {
            Mapping mapping = mappings.remove();
            if (mapping.peer == peer) {
                unmap(mapping);
            } else {
                mappings.add(mapping);
            }
        }
    }

    private void unmap(Mapping mapping) {
        mapping.peer.remove(mapping);
        cleaner.execute(mapping.arena::close);
    }
}
