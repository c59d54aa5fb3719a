package org.batonmpi.mpi.collective;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.batonmpi.link.memory.SharedFile;
import org.batonmpi.mpi.memory.SharedBuffers;
import org.batonmpi.spi.SharedRegion;

/**
 * The word by which a rank shows how far it is in a {@link DirectReduction}, even when messages no longer pass. It lies
 * in the trailer of its result's file. It holds the rank's ticket while its buffers are open to the others, the ticket
 * plus one while it is also using theirs, and anything else once it has left.
 *
 * <p>A rank says that it is working before it looks whether all are present, and says that it has left before it looks
 * whether any is working. All these accesses are volatile, so one of the two sees the other.
 */
final class PresenceWord {
    /** No ticket. */
    static final long NONE = 0;

    private static final int LINE_BYTES = 64;

    /** So many reductions can have their results in one buffer at a time. A ticket names its word. */
    private static final int WORDS = SharedBuffers.TRAILER_BYTES / LINE_BYTES;

    private static final long NAP_NS = 200_000;
    private static final VarHandle WORD = ValueLayout.JAVA_LONG.varHandle();
    private static final AtomicLong CALLS = new AtomicLong();

    private PresenceWord() {}

    /** Takes a free word in this process's own file, and returns a ticket that no other call has, or {@link #NONE}. */
    static long enter(MemorySegment file) {
        long call = CALLS.incrementAndGet();
        for (int word = 0; word < WORDS; word++) {
            long ticket = 2 * (call * WORDS + word);
            if (WORD.compareAndSet(file, offsetOf(file, ticket), NONE, ticket)) {
                return ticket;
            }
        }
        return NONE;
    }

    static void setWorking(MemorySegment file, long ticket, boolean working) {
        WORD.setVolatile(file, offsetOf(file, ticket), working ? ticket + 1 : ticket);
    }

    static void leave(MemorySegment file, long ticket) {
        WORD.setVolatile(file, offsetOf(file, ticket), NONE);
    }

    static boolean isPresent(MemorySegment file, long ticket) {
        return (read(file, ticket) | 1) == ticket + 1;
    }

    /** Waits until a peer has stopped working, or its process has ended. Only a paused one takes long. */
    static void awaitIdle(MemorySegment file, long ticket, SharedRegion peer) {
        boolean interrupted = false;
        for (boolean alive = true; alive && read(file, ticket) == ticket + 1; ) {
            // The nap comes last, so that every thread of a process that was killed has stopped.
            alive = SharedFile.isOwnerAlive(peer);
            interrupted |= Thread.interrupted();
            LockSupport.parkNanos(NAP_NS);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static long read(MemorySegment file, long ticket) {
        try {
            return (long) WORD.getVolatile(file, offsetOf(file, ticket));
        } catch (IllegalStateException | InternalError e) {
            // The peer has left, and has dropped the buffer or died.
            return NONE;
        }
    }

    private static long offsetOf(MemorySegment file, long ticket) {
        return file.byteSize() - SharedBuffers.TRAILER_BYTES + ticket / 2 % WORDS * LINE_BYTES;
    }
}
