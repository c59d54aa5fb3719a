package org.batonmpi.osgi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.util.Arrays;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import mpi.Comm;
import mpi.MPI;
import mpi.Request;
import mpi.Status;
import org.batonmpi.Session;

/**
 * Numbered messages between two ranks, both ways, on a thread of its own. A message that is lost, repeated, reordered
 * or damaged fails it. It ends when both ranks have closed it.
 */
final class Traffic {
    /** The words in each message of a round: inline, eager, fragmented and rendezvous. */
    private static final int[] WORDS = {2, 5, 130, 2, 5000, 3, 40_000, 2};

    private static final long PAUSE_NS = 1_000_000;

    private final Comm comm = MPI.COMM_WORLD.dup();
    private final int peer = 1 - comm.getRank();
    private final long[][] outgoing = Arrays.stream(WORDS).mapToObj(long[]::new).toArray(long[][]::new);
    private final long[] incoming = new long[50_000];
    private final FutureTask<Void> task = new FutureTask<>(this::run, null);
    private final AtomicLong rounds = new AtomicLong();
    private volatile boolean closing;

    Traffic() {
        Thread.ofPlatform().daemon().name("traffic").start(task);
        awaitProgress();
    }

    long rounds() {
        return rounds.get();
    }

    /** Waits for a round that begins after this call. */
    void awaitProgress() {
        long wanted = rounds() + 2;
        Container.await("messages flow", () -> rounds() >= wanted || task.isDone());
        if (task.state() == Future.State.FAILED) {
            throw new AssertionError("the traffic failed", task.exceptionNow());
        }
    }

    /** Moves the traffic over each netmod in turn. Both ranks call it. */
    void visitEveryNetmod(Session session) {
        for (String netmod : session.transports().available()) {
            session.transports().use(netmod);
            awaitProgress();
            session.world().barrier();
        }
    }

    private void run() {
        Request[] sends = new Request[WORDS.length];
        for (boolean last = false; !last; rounds.incrementAndGet()) {
            long first = rounds() * WORDS.length;
            last = closing;
            for (int i = 0; i < WORDS.length; i++) {
                Arrays.fill(outgoing[i], first + i);
                outgoing[i][0] = last ? 1 : 0;
                sends[i] = i == 3
                        ? comm.isSend(outgoing[i], WORDS[i], MPI.LONG, peer, i)
                        : comm.iSend(outgoing[i], WORDS[i], MPI.LONG, peer, i);
            }
            // Leaves the cores to the framework for a moment, with the messages outstanding.
            LockSupport.parkNanos(PAUSE_NS);
            for (int i = 0; i < WORDS.length; i++) {
                check(comm.recv(incoming, incoming.length, MPI.LONG, peer, MPI.ANY_TAG), i, first + i);
                last &= incoming[0] == 1;
            }
            Request.waitAll(sends);
        }
    }

    private void check(Status status, int index, long number) {
        assertEquals(index, status.getTag());
        assertEquals(WORDS[index], status.getCount(MPI.LONG));
        assertEquals(number, incoming[1]);
        assertEquals(-1, Arrays.mismatch(outgoing[index], 1, WORDS[index], incoming, 1, WORDS[index]));
    }

    void close() throws ExecutionException, InterruptedException {
        closing = true;
        task.get();
        comm.barrier();
        assertNull(comm.iProbe(peer, MPI.ANY_TAG), "a message was repeated");
        comm.free();
    }
}
