package org.batonmpi.jobs.api;

import static mpi.MPI.COMM_WORLD;
import static org.batonmpi.jobs.api.Scenarios.assertFails;
import static org.batonmpi.jobs.api.Scenarios.partner;
import static org.batonmpi.jobs.api.Scenarios.rank;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import mpi.CartComm;
import mpi.Comm;
import mpi.DistGraphNeighbors;
import mpi.GraphComm;
import mpi.Group;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;

/** Making and using communicators, on four ranks. */
public final class CommunicatorScenarios {
    private CommunicatorScenarios() {}

    /** Returns the world ranks of the members, or of the remote ones, found by talking to them. */
    static int[] members(Comm comm) {
        int[] all = new int[comm instanceof Intercomm inter ? inter.getRemoteSize() : comm.getSize()];
        comm.allGather(new int[] {rank()}, 1, MPI.INT, all, 1, MPI.INT);
        return all;
    }

    public static void contextsMayDifferBetweenRanks() {
        // Every later scenario then runs with the ranks out of step.
        for (int i = 0; i < rank(); i++) {
            MPI.COMM_SELF.dup().free();
        }
        Intracomm copy = COMM_WORLD.dup();
        copy.send(new int[] {1}, 1, MPI.INT, partner(), 0);
        COMM_WORLD.send(new int[] {2}, 1, MPI.INT, partner(), 0);
        int[] in = new int[1];
        COMM_WORLD.recv(in, 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
        assertEquals(2, in[0]);
        copy.recv(in, 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
        assertEquals(1, in[0]);
        assertEquals(MPI.CONGRUENT, Comm.compare(copy, COMM_WORLD));
        assertSame(MPI.ERRORS_RETURN, copy.getErrhandler());
    }

    public static void duplicatesInheritCopiesOfAttributes() {
        int key = Comm.createKeyval();
        Intracomm first = COMM_WORLD.dup();
        int[] value = {1};
        first.setAttr(key, value);
        value[0] = 2;
        Intracomm second = first.iDup();
        first.deleteAttr(key);
        second.getRequest().waitFor();
        assertArrayEquals(new int[] {1}, (int[]) second.getAttr(key));
        assertNull(first.getAttr(key));
        assertArrayEquals(new int[] {0, 1, 2, 3}, members(second));
    }

    public static void operationsOutliveTheirCommunicator() {
        Intracomm old = COMM_WORLD.dup();
        int[] in = new int[1];
        Request receive = rank() == 0 ? old.iRecv(in, 1, MPI.INT, 1, 0) : MPI.REQUEST_NULL;
        if (rank() == 0) {
            old.free();
            for (int i = 0; i < 3000; i++) {
                MPI.COMM_SELF.dup().free();
            }
        }
        COMM_WORLD.barrier();
        if (rank() == 1) {
            old.send(new int[] {8}, 1, MPI.INT, 0, 0);
        }
        receive.waitFor();
        assertEquals(rank() == 0 ? 8 : 0, in[0]);
    }

    public static void threadsMakeCommunicatorsAtOnce() throws Exception {
        List<Callable<int[]>> tasks = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            Intracomm own = COMM_WORLD.dup();
            tasks.add(() -> members(own.dup().split(0, -rank()).dup()));
        }
        try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
            for (Future<int[]> result : threads.invokeAll(tasks)) {
                assertArrayEquals(new int[] {3, 2, 1, 0}, result.get());
            }
        }
    }

    public static void subgroupsKeepTheirOrder() {
        Group world = COMM_WORLD.getGroup();
        Group some = world.rangeIncl(new int[][] {{3, 1, -2}, {0, 0, 1}});
        assertArrayEquals(
                new int[] {2, 1, MPI.UNDEFINED, 0}, Group.translateRanks(world, new int[] {0, 1, 2, 3}, some));
        assertEquals(MPI.SIMILAR, Group.compare(some, world.excl(new int[] {2})));
        assertEquals(MPI.IDENT, Group.compare(Group.difference(some, world), MPI.GROUP_EMPTY));
        Intracomm made = COMM_WORLD.create(some);
        assertEquals(rank() == 2, made.isNull());
        if (rank() != 2) {
            assertArrayEquals(new int[] {3, 1, 0}, members(made));
            assertArrayEquals(new int[] {3, 1, 0}, members(COMM_WORLD.createGroup(some, 5)));
        }
        assertEquals(4, COMM_WORLD.splitType(Comm.TYPE_SHARED, 0, MPI.INFO_NULL).getSize());
    }

    public static void intercommunicatorsDuplicateAndMerge() {
        boolean alone = rank() == 2;
        Intercomm inter =
                COMM_WORLD.createIntercomm(COMM_WORLD.split(alone ? 0 : 1, 0), alone ? 0 : 1, alone ? 1 : 2, 6);
        Intercomm copy = inter.iDup();
        copy.getRequest().waitFor();
        assertArrayEquals(alone ? new int[] {0, 1, 3} : new int[] {2}, members(copy.dup()));
        assertArrayEquals(new int[] {2, 0, 1, 3}, members(copy.merge(!alone)));
        assertArrayEquals(new int[] {0, 1, 3, 2}, members(copy.merge(true)));
    }

    public static void gridsKnowTheirNeighbours() {
        CartComm grid = COMM_WORLD
                .createCart(new int[] {2, 2}, new boolean[] {false, true}, true)
                .dup();
        int[] around = {-1, -1, -1, -1};
        grid.neighborAllGather(new int[] {rank()}, 1, MPI.INT, around, 1, MPI.INT);
        assertArrayEquals(
                new int[] {rank() < 2 ? -1 : rank() - 2, rank() < 2 ? rank() + 2 : -1, partner(), partner()}, around);
        assertEquals(rank() < 2 ? MPI.PROC_NULL : rank() - 2, grid.shift(0, 1).getRankSource());
        assertEquals(3, grid.getRank(new int[] {1, -1}));
        assertArrayEquals(new int[] {rank() % 2, rank() % 2 + 2}, members(grid.sub(new boolean[] {true, false})));
        assertFails(MPI.ERR_DIMS, () -> COMM_WORLD.createCart(new int[] {5}, new boolean[1], false), "[5]");
        assertFails(MPI.ERR_TOPOLOGY, () -> COMM_WORLD.neighborAllGather(around, 1, MPI.INT, around, 1, MPI.INT));
    }

    public static void graphEdgesReachBothEnds() {
        int[] none = {};
        GraphComm star = rank() == 3
                ? COMM_WORLD.createDistGraph(
                        new int[] {0}, new int[] {2}, new int[] {1, 2}, new int[] {10, 20}, null, false)
                : COMM_WORLD.createDistGraph(none, none, none, none, null, false);
        DistGraphNeighbors edges = star.getDistGraphNeighbors();
        assertEquals(rank() == 0 ? 2 : 0, edges.getOutDegree());
        int[] in = {0};
        star.neighborAllToAll(new int[] {10, 20}, 1, MPI.INT, in, 1, MPI.INT);
        assertEquals(rank() % 3 * 10, in[0]);
        assertEquals(in[0], edges.getInDegree() == 0 ? 0 : edges.getSourceWeight(0));
        GraphComm pair = COMM_WORLD.createGraph(new int[] {1, 2}, new int[] {1, 0}, false);
        assertTrue(rank() < 2 ? pair.getNeighbors(rank())[0] == partner() : pair.isNull());
    }

    public static void revokingWakesEveryMember() {
        Intracomm comm = COMM_WORLD.dup();
        COMM_WORLD.barrier();
        switch (rank()) {
            case 0 -> comm.revoke();
            case 1 -> assertFails(MPI.ERR_REVOKED, () -> comm.recv(null, 0, MPI.INT, 2, 0));
            case 2 -> assertFails(MPI.ERR_REVOKED, () -> comm.sSend(null, 0, MPI.INT, 3, 0));
            default -> assertFails(MPI.ERR_REVOKED, comm::barrier);
        }
        assertEquals(0b10000, comm.agree(0b11111 & ~(1 << rank())));
        assertArrayEquals(new int[] {0, 1, 2, 3}, members(comm.shrink()));
    }

    public static void portsJoinGroupsAndReportFailureToAll() {
        Intracomm half = COMM_WORLD.split(rank() / 2, 0);
        String[] port = {rank() == 1 ? Intracomm.openPort() : null};
        COMM_WORLD.bcast(port, 1, MPI.OBJECT, 1);
        Intercomm inter = rank() < 2 ? half.accept(port[0], 1) : half.connect(port[0] + "\r\n", 0);
        assertArrayEquals(rank() < 2 ? new int[] {2, 3} : new int[] {0, 1}, members(inter));
        inter.disconnect();
        if (rank() == 1) {
            Intracomm.closePort(port[0]);
        }
        COMM_WORLD.barrier();
        assertFails(MPI.ERR_PORT, () -> half.connect(port[0], 0), "closed");
        assertFails(MPI.ERR_PORT, () -> half.connect("harbour", 0), "harbour");
        assertFails(MPI.ERR_NAME, () -> Intracomm.lookupName("nobody"), "nobody");
    }
}
