package org.batonmpi.mpi.rma;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import mpi.MPIException;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.memory.OwnedFile;
import org.batonmpi.mpi.memory.SharedBuffers;
import org.batonmpi.mpi.memory.WatchedArena;
import org.batonmpi.spi.SharedRegion;
import org.batonmpi.spi.device.SharedMemory;
import org.jspecify.annotations.Nullable;

/**
 * All that a window has allocated or mapped in this process, which {@link #close} releases together. A rank that peers
 * can map has one file: the memory that the window allocated, if any, and behind it the {@link LockWords}.
 */
final class WindowMemory {
    private static final int LINE_BYTES = 64;

    private final @Nullable Object given;
    private final long bytes;
    private @Nullable WatchedArena arena;
    private @Nullable OwnedFile file;
    private @Nullable Object buffer;
    private @Nullable MemorySegment lockWords;
    private @Nullable Location location;
    private boolean closed;

    /** Where peers find a rank's memory and its lock words. */
    record Location(SharedRegion memory, SharedRegion lockWords) {}

    /** A peer's memory and lock words in this process. */
    record Mapped(MemorySegment memory, MemorySegment lockWords) {}

    /** Stands for so many bytes of the program's buffer or, with no buffer, of new memory. */
    WindowMemory(@Nullable Object given, long bytes) {
        this.given = given;
        this.bytes = bytes;
        this.buffer = given;
    }

    /**
     * Makes the memory and the lock words, unless that has been done. After a failure it may be called again.
     *
     * @param mustShare whether to fail if peers could not map them
     */
    synchronized void prepare(boolean mustShare) {
        if (lockWords != null) {
            return;
        }
        SharedRegion givenRegion = given == null ? null : Buffers.memory(given).shared();
        boolean shareable = given == null ? bytes > 0 : givenRegion != null;
        if (mustShare && !shareable && bytes > 0) {
            throw new MPIException(
                    ErrorClass.RMA_FLAVOR,
                    "its buffer is not in shared memory; pass an empty one, and the window allocates");
        }
        try {
            if (shareable) {
                share(givenRegion, mustShare);
            }
        } catch (IOException e) {
            if (mustShare) {
                throw new MPIException(
                        ErrorClass.NO_MEM, "it cannot have " + bytes + " bytes of shared memory: " + e.getMessage(), e);
            }
        }
        if (lockWords == null) {
            allocatePrivately();
        }
    }

    private void share(@Nullable SharedRegion givenRegion, boolean mustShare) throws IOException {
        long lockWordsAt =
                given == null ? Math.ceilDiv(Math.min(bytes, Long.MAX_VALUE / 2), LINE_BYTES) * LINE_BYTES : 0;
        long fileBytes = lockWordsAt + LockWords.BYTES;
        OwnedFile made = mustShare ? OwnedFile.createEssential(fileBytes) : SharedBuffers.tryCreateFile(fileBytes);
        if (made == null) {
            return;
        }
        WatchedArena watched = arena();
        watched.own(made);
        MemorySegment whole = made.map(watched.arena());
        SharedRegion start = made.region();
        if (given == null) {
            buffer = watched.watch(whole.asSlice(0, bytes));
        }
        file = made;
        location = new Location(
                givenRegion != null ? givenRegion : start, SharedRegion.of(start.owner(), start.key(), lockWordsAt));
        lockWords = watched.watch(whole.asSlice(lockWordsAt, LockWords.BYTES));
    }

    private void allocatePrivately() {
        if (buffer == null && bytes > 0) {
            buffer = arena().watch(arena().arena().allocate(bytes, LINE_BYTES));
        }
        lockWords = Arena.ofAuto().allocate(LockWords.BYTES, LINE_BYTES);
    }

    /** Returns this rank's memory; null in a dynamic window. */
    synchronized Regions.@Nullable Region region() {
        return buffer == null ? null : new Regions.Region(buffer, Buffers.memory(buffer), 0, bytes);
    }

    synchronized MemorySegment lockWords() {
        return Objects.requireNonNull(lockWords);
    }

    /** Returns null if peers cannot map this rank. */
    synchronized @Nullable Location location() {
        return location;
    }

    /** Maps the first bytes of a peer's memory, and its lock words. */
    synchronized Mapped map(SharedMemory host, Location peer, long length) throws IOException {
        if (closed) {
            throw new IOException("the window has been freed");
        }
        WatchedArena watched = arena();
        MemorySegment words = host.map(peer.lockWords, watched.arena());
        MemorySegment memory =
                peer.memory.key() == peer.lockWords.key() ? words : host.map(peer.memory, watched.arena());
        return new Mapped(
                watched.watch(memory.asSlice(peer.memory.offset(), length)),
                watched.watch(words.asSlice(peer.lockWords.offset(), LockWords.BYTES)));
    }

    /** Gives the file's descriptor back, once all the peers that ever will have mapped it. */
    synchronized void closeFile() {
        if (file != null) {
            file.close();
        }
    }

    synchronized void close() {
        closed = true;
        if (arena != null) {
            arena.close();
        }
    }

    private WatchedArena arena() {
        if (arena == null) {
            arena = new WatchedArena();
        }
        return arena;
    }
}
