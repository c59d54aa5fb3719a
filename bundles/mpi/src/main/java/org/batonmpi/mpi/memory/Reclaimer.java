package org.batonmpi.mpi.memory;

import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** A {@link Cleaner} whose thread ends when it has nothing left to watch, so that it does not outlive the bundle. */
public final class Reclaimer {
    private static WeakReference<@Nullable Cleaner> last = new WeakReference<>(null);

    private Reclaimer() {}

    /** Runs an action once: when the object has become unreachable, or earlier through the result. */
    public static synchronized Cleaner.Cleanable register(Object watched, Runnable action) {
        Cleaner cleaner = last.get();
        if (cleaner == null) {
            cleaner = Cleaner.create();
            last = new WeakReference<>(cleaner);
        }
        return cleaner.register(watched, new CleanupTask(cleaner, action));
    }

    /** Keeps its cleaner reachable, so that all the tasks of a time share one thread. */
    private record CleanupTask(Cleaner cleaner, Runnable action) implements Runnable {
        @Override
        public void run() {
            action.run();
        }
    }
}
