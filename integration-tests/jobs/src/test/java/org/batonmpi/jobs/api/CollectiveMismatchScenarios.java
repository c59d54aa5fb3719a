package org.batonmpi.jobs.api;

import static mpi.MPI.COMM_WORLD;
import static org.batonmpi.jobs.api.Scenarios.assertFails;
import static org.batonmpi.jobs.api.Scenarios.rank;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.IntBuffer;
import java.util.function.Consumer;
import mpi.File;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Win;

/** The last of three ranks makes another collective call than the others. */
public final class CollectiveMismatchScenarios {
    private static final int LARGE = 1 << 18;
    private static final IntBuffer OUT = MPI.newIntBuffer(3 * LARGE);
    private static final IntBuffer IN = MPI.newIntBuffer(3 * LARGE);

    private CollectiveMismatchScenarios() {}

    private static Intracomm fresh() {
        return COMM_WORLD.dup();
    }

    /** Returns a communicator that has made so many barriers that it uses its board. */
    private static Intracomm onBoard() {
        Intracomm comm = fresh();
        for (int i = 0; i < 520; i++) {
            comm.barrier();
        }
        return comm;
    }

    private static Consumer<Intracomm> sum(int count) {
        return comm -> comm.allReduce(OUT, IN, count, MPI.INT, MPI.SUM);
    }

    /** Checks that no rank's call returns, and that later ones fail for the same reason. */
    private static void assertAllFail(
            Intracomm comm, String usualName, Consumer<Intracomm> usual, String oddName, Consumer<Intracomm> odd) {
        // A slow rank's earlier collective would fail too.
        COMM_WORLD.barrier();
        String[] names = {"called " + usualName, "rank 2 called " + oddName};
        assertFails(MPI.ERR_NOT_SAME, () -> (rank() == 2 ? odd : usual).accept(comm), names);
        assertFails(MPI.ERR_NOT_SAME, comm::barrier, names);
        COMM_WORLD.barrier();
        comm.free();
    }

    public static void messagesNameTheirCollective() {
        assertAllFail(fresh(), "allReduce", sum(2), "barrier", Intracomm::barrier);
        assertAllFail(
                fresh(),
                "iAllReduce",
                comm -> comm.iAllReduce(OUT, IN, 2, MPI.INT, MPI.SUM).waitFor(),
                "iBarrier",
                comm -> comm.iBarrier().waitFor());
        assertAllFail(
                fresh(),
                "allGather",
                comm -> comm.allGather(OUT, 1, MPI.BYTE, IN, 1, MPI.BYTE),
                "allToAll",
                comm -> comm.allToAll(OUT, 1, MPI.BYTE, IN, 1, MPI.BYTE));
    }

    public static void ranksThatWouldWaitForEverAreTold() {
        Consumer<Intracomm> all = comm -> comm.allToAll(OUT, LARGE, MPI.INT, IN, LARGE, MPI.INT);
        assertAllFail(fresh(), "allToAll", all, "bcast", comm -> comm.bcast(IN, LARGE, MPI.INT, 0));
        assertAllFail(
                fresh(),
                "allToAll",
                all,
                "scatter",
                comm -> comm.iScatter(OUT, 1, MPI.INT, IN, 1, MPI.INT, 1).waitFor());
    }

    public static void theCardsOfADirectReductionAreNotData() {
        assertAllFail(
                fresh(),
                "allReduce",
                sum(LARGE),
                "allGather",
                comm -> comm.allGather(OUT, 14, MPI.INT, IN, 14, MPI.INT));
        assertAllFail(
                fresh(),
                "allReduce",
                sum(LARGE),
                "iAllReduce",
                comm -> comm.iAllReduce(OUT, IN, LARGE, MPI.INT, MPI.SUM).waitFor());
    }

    public static void theBoardNamesItsCollective() {
        assertAllFail(onBoard(), "allReduce", sum(0), "barrier", Intracomm::barrier);
        assertAllFail(onBoard(), "allReduce", sum(2), "barrier", Intracomm::barrier);
        assertAllFail(onBoard(), "barrier", Intracomm::barrier, "dup", Intracomm::dup);
    }

    public static void theBoardNoticesASkippedCollective() {
        Intracomm comm = onBoard();
        if (rank() == 2) {
            comm.gather(OUT, 1, MPI.INT, IN, 1, MPI.INT, 0);
        }
        assertAllFail(comm, "allReduce", sum(1), "", sum(1));
    }

    public static void theBoardRefusesAnotherType() {
        Intracomm comm = onBoard();
        assertFails(
                MPI.ERR_TYPE,
                () -> comm.allReduce(OUT, IN, 1, rank() == 2 ? MPI.FLOAT : MPI.INT, MPI.SUM),
                "rank 2 sent MPI.FLOAT",
                "MPI.INT");
        int[] ranks = {1};
        comm.allReduce(ranks, 1, MPI.INT, MPI.SUM);
        assertEquals(3, ranks[0]);
        comm.free();
    }

    public static void constructorsNameThemselves() {
        assertAllFail(
                fresh(), "allGather", comm -> comm.allGather(OUT, 1, MPI.INT, IN, 1, MPI.INT), "dup", Intracomm::dup);
        assertAllFail(
                fresh(),
                "split",
                comm -> comm.split(0, 0),
                "createCart",
                comm -> comm.createCart(new int[] {3}, new boolean[1], false));
        assertAllFail(fresh(), "dup", Intracomm::dup, "new Win", comm -> new Win(MPI.INFO_NULL, comm));
        assertAllFail(
                fresh(),
                "dup",
                comm -> comm.iDup().getRequest().waitFor(),
                "new File",
                comm -> new File(comm, "never-opened", MPI.MODE_RDONLY));
    }

    public static void agreeAndShrinkDoNotMix() {
        Intracomm comm = fresh();
        Runnable call = rank() == 2 ? comm::shrink : () -> comm.agree(1);
        assertFails(MPI.ERR_NOT_SAME, call::run, "called agree", "rank 2 called shrink");
        COMM_WORLD.barrier();
        comm.free();
    }
}
