package org.batonmpi.jobs.api;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static mpi.MPI.COMM_WORLD;
import static org.batonmpi.jobs.api.Scenarios.partner;
import static org.batonmpi.jobs.api.Scenarios.rank;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import mpi.MPI;
import mpi.Prequest;
import mpi.Request;

/** Receives that are freed before their messages are sent, on two ranks. */
public final class FreedReceiveScenarios {
    private FreedReceiveScenarios() {}

    private static void signal() {
        COMM_WORLD.send(null, 0, MPI.INT, partner(), 9);
    }

    private static Request listen() {
        return COMM_WORLD.iRecv(null, 0, MPI.INT, partner(), 9);
    }

    public static void theyHaveDeliveredWhenALaterMessageIsSeen() {
        List<Runnable> ways = List.of(
                () -> COMM_WORLD.recv(null, 0, MPI.INT, partner(), 9),
                () -> listen().waitFor(),
                () -> Request.waitAny(new Request[] {listen()}),
                () -> COMM_WORLD.probe(partner(), 9),
                COMM_WORLD::barrier);
        for (int way = 0; way < ways.size(); way++) {
            try (Arena arena = Arena.ofConfined()) {
                String[] words = new String[2];
                MemorySegment confined = arena.allocate(JAVA_INT);
                if (rank() == 1) {
                    COMM_WORLD.iRecv(words, 1, MPI.OBJECT, 0, 0).free();
                    COMM_WORLD.iRecv(confined, 1, MPI.INT, 0, 0).free();
                    Prequest persistent = COMM_WORLD.Recv_init(words, 1, 1, MPI.OBJECT, 0, 0);
                    persistent.Start();
                    persistent.Free();
                    signal();
                    ways.get(way).run();
                    assertEquals("one two 7", words[0] + " " + words[1] + " " + confined.get(JAVA_INT, 0));
                    if (way >= 3) {
                        listen().waitFor();
                    }
                } else {
                    listen().waitFor();
                    COMM_WORLD.send(new String[] {"one"}, 1, MPI.OBJECT, 1, 0);
                    COMM_WORLD.send(new int[] {7}, 1, MPI.INT, 1, 0);
                    COMM_WORLD.send(new String[] {"two"}, 1, MPI.OBJECT, 1, 0);
                    signal();
                    if (way == 4) {
                        COMM_WORLD.barrier();
                    }
                }
            }
        }
    }

    public static void anotherThreadLeavesAConfinedSegmentToItsOwner() throws InterruptedException {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment confined = arena.allocate(JAVA_INT);
            COMM_WORLD.iRecv(confined, 1, MPI.INT, rank(), 0).free();
            Thread.ofPlatform()
                    .start(() -> COMM_WORLD.sSend(new int[] {7}, 1, MPI.INT, rank(), 0))
                    .join();
            COMM_WORLD.iProbe(rank(), 0);
            assertEquals(7, confined.get(JAVA_INT, 0));
        }
    }
}
