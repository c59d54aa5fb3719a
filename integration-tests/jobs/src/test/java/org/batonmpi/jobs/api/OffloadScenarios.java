package org.batonmpi.jobs.api;

import static mpi.MPI.COMM_WORLD;
import static org.batonmpi.cli.soak.ThisRank.counter;
import static org.batonmpi.jobs.api.Scenarios.assertFails;
import static org.batonmpi.jobs.api.Scenarios.partner;
import static org.batonmpi.jobs.api.Scenarios.rank;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import mpi.MPI;
import mpi.Request;
import mpi.Status;
import org.batonmpi.Baton;

/** Receives that are posted before their messages are sent, between two ranks that have offload on. */
public final class OffloadScenarios {
    private static final int ROOM = 70_000;

    private OffloadScenarios() {}

    public static void aLentReceiveCanBeCancelledOrTruncated() {
        COMM_WORLD.barrier(); // Nothing is lent until the pair is connected.
        IntBuffer unwanted = MPI.newIntBuffer(2);
        IntBuffer in = MPI.newIntBuffer(4);
        long lent = counter("offload.lent");
        Request cancelled = COMM_WORLD.iRecv(unwanted, 2, MPI.INT, partner(), 1);
        Request truncated = COMM_WORLD.iRecv(in, 2, MPI.INT, MPI.ANY_SOURCE, 1);
        assertEquals(lent + 2, counter("offload.lent"));
        cancelled.cancel();
        assertTrue(cancelled.waitStatus().isCancelled());
        COMM_WORLD.barrier();
        COMM_WORLD.sSend(new int[] {1, 2, 3}, 3, MPI.INT, partner(), 1);
        assertFails(MPI.ERR_TRUNCATE, truncated::waitFor);
        assertEquals(IntBuffer.wrap(new int[] {1, 2, 0, 0}), in);
        assertEquals(IntBuffer.allocate(2), unwanted);
    }

    public static void aMessageToItselfTakesALentWildcard() {
        IntBuffer in = MPI.newIntBuffer(1);
        long withdrawn = counter("offload.withdrawn");
        Request receive = COMM_WORLD.iRecv(in, 1, MPI.INT, MPI.ANY_SOURCE, 2);
        COMM_WORLD.send(new int[] {5}, 1, MPI.INT, rank(), 2);
        assertEquals(rank(), receive.waitStatus().getSource());
        assertEquals(5, in.get(0));
        assertTrue(counter("offload.withdrawn") > withdrawn);
    }

    public static void messagesOfEverySizeKeepTheirOrder() {
        long matched = counter("offload.matched");
        for (int round = 0; round < 20; round++) {
            exchange(round, () -> {});
        }
        assertTrue(counter("offload.matched") > matched, "the netmod matched nothing");
    }

    public static void swapsTakeLentReceivesBack() {
        for (String netmod : List.of("tcp", "portals4", "mxm", "llc")) {
            boolean lending = !Baton.transports().routeTo(partner()).equals("tcp");
            long recalled = counter("offload.recalled");
            exchange(netmod.length(), () -> {
                if (rank() == 0) {
                    Baton.transports().use(netmod);
                }
            });
            assertEquals(netmod, Baton.transports().routeTo(partner()));
            assertTrue(!lending || counter("offload.recalled") > recalled, "nothing was lent at the swap");
            awaitMatches();
        }
    }

    /** Nothing is lent until the old connection has closed. */
    private static void awaitMatches() {
        boolean lends = !Baton.transports().routeTo(partner()).equals("tcp");
        long matched = counter("offload.matched");
        for (int[] done = {lends ? 0 : 1}; done[0] == 0; ) {
            exchange(0, () -> {});
            done[0] = counter("offload.matched") > matched ? 1 : 0;
            COMM_WORLD.allReduce(done, 1, MPI.INT, MPI.MIN);
        }
    }

    /** Posts receives with and without wildcards, runs a task, and then sends what they should get. */
    private static void exchange(long seed, Runnable meanwhile) {
        SplittableRandom random = new SplittableRandom(seed);
        IntBuffer[] in = new IntBuffer[12];
        int[][] out = new int[in.length][];
        Request[] receives = new Request[in.length];
        for (int i = 0; i < in.length; i++) {
            int count = random.nextInt(i > 0 && random.nextInt(4) == 0 ? ROOM : 100);
            in[i] = i < in.length - 2 ? MPI.newIntBuffer(ROOM) : IntBuffer.allocate(ROOM);
            out[i] = random.ints(count).toArray();
            int source = random.nextBoolean() ? MPI.ANY_SOURCE : partner();
            receives[i] = COMM_WORLD.iRecv(in[i], ROOM, MPI.INT, source, random.nextBoolean() ? MPI.ANY_TAG : i % 2);
        }
        COMM_WORLD.barrier();
        meanwhile.run();
        COMM_WORLD.barrier();
        for (int i = 0; i < in.length; i++) {
            COMM_WORLD.rSend(out[i], out[i].length, MPI.INT, partner(), i % 2);
        }
        for (int i = 0; i < in.length; i++) {
            Status status = receives[i].waitStatus();
            assertEquals(
                    List.of(partner(), i % 2, out[i].length),
                    List.of(status.getSource(), status.getTag(), status.getCount(MPI.INT)));
            assertEquals(IntBuffer.wrap(Arrays.copyOf(out[i], ROOM)), in[i]);
        }
    }
}
