package org.batonmpi.mpi.rma;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import org.batonmpi.mpi.channel.Channel;

/** The words that guard one rank's window. Peers that map the window map these too; the owner acts for the others. */
final class LockWords {
    /** The lock's words share a cache line; the guard of updates has the next. */
    static final int BYTES = 128;

    /** Counts those who have asked for the window's lock: readers in the upper half, and writers in the lower. */
    static final int REQUESTS = 0;

    /** Counts, in the same way, those who have given it back. */
    static final int RELEASES = 8;

    /**
     * Names a rank that has gone into {@code Finalize} with the lock, and so keeps it for ever: the rank plus one, which is
     * negated if it holds the lock as a reader. It is zero until then.
     */
    static final int ABANDONED = 16;

    private static final long GUARD = 64;
    private static final int SPINS = 200;
    private static final VarHandle WORD = ValueLayout.JAVA_LONG.varHandle();

    private final MemorySegment words;
    private final Channel channel;

    LockWords(MemorySegment words, Channel channel) {
        this.words = words;
        this.channel = channel;
    }

    long add(long word, long amount) {
        return (long) WORD.getAndAdd(words, word, amount);
    }

    long releases() {
        return (long) WORD.getVolatile(words, (long) RELEASES);
    }

    void abandon(long holder) {
        WORD.setVolatile(words, (long) ABANDONED, holder);
    }

    /** Starts an atomic update. Whoever is in one only computes, so the wait is short unless it has died. */
    void enter() {
        if (!WORD.compareAndSet(words, GUARD, 0L, channel.rank() + 1L)) {
            contend();
        }
    }

    private void contend() {
        for (long tries = 0; ; tries++) {
            long holder = (long) WORD.getVolatile(words, GUARD);
            boolean free = holder == 0
                    || (tries > SPINS && channel.peer((int) holder - 1).failure() != null);
            if (free && WORD.compareAndSet(words, GUARD, holder, channel.rank() + 1L)) {
                return;
            }
            if (tries > SPINS) {
                Thread.yield();
            } else {
                Thread.onSpinWait();
            }
        }
    }

    void leave() {
        // Pairs with the compare-and-set in enter: the next to enter sees the update.
        WORD.setRelease(words, GUARD, 0L);
    }
}
