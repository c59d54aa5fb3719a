package org.batonmpi.mpi.comm;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import mpi.MPIException;
import org.batonmpi.mpi.error.ErrorClass;

/**
 * Hands out the contexts that this process receives on. Each process chooses its own and tells the others, so no
 * agreement is needed and threads cannot get in each other's way.
 *
 * <p>A communicator takes a block of {@link #LANES} contexts. Blocks are taken in turn, and a freed one comes up again
 * only when the count wraps round: a receive may outlive its communicator, and must not match a successor's messages.
 */
final class ContextAllocator {
    static final int POINT_TO_POINT = 0;
    static final int COLLECTIVE = 1;
    static final int LOCAL_COLLECTIVE = 2;
    static final int RECOVERY = 3;

    /** Where the lanes of an intercommunicator's private view of its local group begin. */
    static final int LOCAL_VIEW = 4;

    /** For calls that only some members make. The local view leaves it free, having no second group. */
    static final int SUBGROUPS = LOCAL_VIEW + LOCAL_COLLECTIVE;

    static final int LANES = 8;

    static final int WORLD = 0;
    static final int SELF = LANES;

    /** Where a process hears that a communicator has been revoked. */
    static final int NOTICES = 2 * LANES;

    static final int FIRST = 3 * LANES;

    /** The first context of the last block that fits the packet header's 31 bits. */
    static final int LAST = Integer.MAX_VALUE - LANES + 1;

    /** How many freed blocks keep their messages, for collectives that were under way when they were freed. */
    private static final int RESTING = 1024;

    private final int last;
    private final Recycler recycler;
    private final Set<Integer> taken = new HashSet<>();
    private final Deque<Integer> resting = new ArrayDeque<>();
    private int next = FIRST;
    private boolean wrapped;

    /** Clears a context of what its last user left. */
    interface Recycler {
        void recycle(int context);
    }

    ContextAllocator(int last, Recycler recycler) {
        this.last = last;
        this.recycler = recycler;
    }

    synchronized int take() {
        int blocks = (last - FIRST) / LANES + 1;
        if (taken.size() == blocks) {
            throw new MPIException(ErrorClass.INTERN, "this process has the most communicators it can: " + blocks);
        }
        int block;
        do {
            block = next;
            wrapped |= block == last;
            next = block == last ? FIRST : block + LANES;
        } while (!taken.add(block));
        if (wrapped) {
            resting.remove(block);
            recycle(block);
        }
        return block;
    }

    synchronized boolean isTaken(int block) {
        return taken.contains(block);
    }

    synchronized void release(int block) {
        taken.remove(block);
        resting.addLast(block);
        if (resting.size() > RESTING) {
            recycle(resting.removeFirst());
        }
    }

    private void recycle(int block) {
        for (int lane = 0; lane < LANES; lane++) {
            recycler.recycle(block + lane);
        }
    }
}
