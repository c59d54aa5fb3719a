package org.batonmpi.mpi.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Cleaner;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * An arena that can be closed at once, after which every access throws, and that otherwise closes when neither it nor a
 * segment that it watches is reachable. A buffer keeps the segment that it was made from reachable. Not thread-safe.
 */
public final class WatchedArena {
    private final Release release = new Release();
    private final List<Cleaner.Cleanable> watches = new ArrayList<>();

    /** Runs once for each watched object, and closes the arena the last time. */
    private static final class Release implements Runnable {
        @SuppressWarnings("MustBeClosedChecker") // See run.
        final Arena arena = Arena.ofShared();

        final AtomicInteger holders = new AtomicInteger();

        volatile @Nullable OwnedFile file;

        @Override
        public void run() {
            if (holders.decrementAndGet() > 0) {
                return;
            }
            OwnedFile owned = file;
            if (owned != null) {
                owned.close();
            }
            try {
                arena.close();
            } catch (IllegalStateException e) {
                // A system call of the program is using the memory. This tries again after the next collection.
                holders.incrementAndGet();
                Reclaimer.register(new Object(), this);
            }
        }
    }

    public WatchedArena() {
        add(this);
    }

    /** Returns the arena, which only this may close. */
    public Arena arena() {
        return release.arena;
    }

    /** Returns a segment of the arena, which from now on keeps the arena open. */
    public MemorySegment watch(MemorySegment segment) {
        add(segment);
        return segment;
    }

    /** Closes a file with the arena. */
    public void own(OwnedFile file) {
        release.file = file;
    }

    /** Closes it now. Calling it again does nothing. */
    public void close() {
        for (Cleaner.Cleanable watch : watches) {
            watch.clean();
        }
    }

    private void add(Object holder) {
        release.holders.incrementAndGet();
        watches.add(Reclaimer.register(holder, release));
    }
}
