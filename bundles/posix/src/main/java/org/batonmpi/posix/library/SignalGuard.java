package org.batonmpi.posix.library;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.Linker;

/** Undoes what native code does to the signal handlers. The JVM needs its own: a null dereference is a SIGSEGV. */
public final class SignalGuard {
    private static final int LAST_SIGNAL = 31;

    /** More than any {@code struct sigaction}, which begins with the handler. */
    private static final int ACTION_BYTES = 256;

    private static final long SIGACTION = Native.libc("sigaction");

    /** Native calls that may install handlers. */
    public interface NativeAction<T> {
        /** Makes the calls. */
        T run() throws IOException;
    }

    private SignalGuard() {}

    /** Runs the action, and puts back every handler that it replaced. */
    @SuppressWarnings("LockOnNonEnclosingClassLiteral")
    public static <T> T around(NativeAction<T> action) throws IOException {
        // Each bundle has its own copy of this class, and one must not save what another is about to undo.
        synchronized (Linker.class) {
            try (Arena arena = Arena.ofConfined()) {
                long saved =
                        arena.allocate((LAST_SIGNAL + 1L) * ACTION_BYTES, 8).address();
                for (long signal = 1; signal <= LAST_SIGNAL; signal++) {
                    Native.call(SIGACTION, signal, 0, saved + signal * ACTION_BYTES);
                }
                try {
                    return action.run();
                } finally {
                    for (int signal = 1; signal <= LAST_SIGNAL; signal++) {
                        long before = saved + (long) signal * ACTION_BYTES;
                        if (handler(signal) != Native.word(before)) {
                            Native.call(SIGACTION, signal, before, 0);
                        }
                    }
                }
            }
        }
    }

    /** Returns the address of a signal's handler. */
    public static long handler(int signal) {
        try (Arena arena = Arena.ofConfined()) {
            long action = arena.allocate(ACTION_BYTES, 8).address();
            Native.call(SIGACTION, signal, 0, action);
            return Native.word(action);
        }
    }
}
