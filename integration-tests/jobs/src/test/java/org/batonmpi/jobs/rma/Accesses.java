package org.batonmpi.jobs.rma;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Win;

/** Checks each kind of access and of epoch on one window of longs, which starts as zeros. */
final class Accesses {
    static final int LONGS = 20_000;

    private final Intracomm world = MPI.COMM_WORLD;
    private final int rank = world.getRank();
    private final int size = world.getSize();
    private final int next = (rank + 1) % size;
    private final int previous = (rank + size - 1) % size;
    private final Win win;
    private final LongBuffer own;

    Accesses(Win win, LongBuffer own) {
        this.win = win;
        this.own = own;
        win.setErrhandler(MPI.ERRORS_RETURN);
    }

    void checkAll() {
        for (Runnable check : List.<Runnable>of(
                this::fences,
                this::pairs,
                this::posts,
                this::counters,
                this::locks,
                this::whileTheTargetComputes,
                this::mistakes)) {
            world.barrier();
            own.put(0, new long[LONGS]);
            world.barrier();
            check.run();
        }
        win.free();
    }

    private void fences() {
        long[] values = new long[LONGS];
        Arrays.setAll(values, i -> 10L * i + rank);
        Datatype odd = Datatype.createVector(LONGS / 2, 1, 2, MPI.LONG);
        odd.commit();
        win.fence(MPI.MODE_NOPRECEDE);
        win.put(values, LONGS, MPI.LONG, next, 0, LONGS, MPI.LONG);
        win.fence(0);
        win.accumulate(values, LONGS / 2, MPI.LONG, next, 1, 1, odd, MPI.SUM);
        win.fence(0);
        long[] fetched = new long[LONGS];
        win.get(fetched, 1, odd, next, 1, 1, odd);
        win.fence(MPI.MODE_NOSUCCEED);
        for (int i = 1; i < LONGS; i += 2) {
            assertEquals(10L * (i - 1) + previous, own.get(i - 1));
            assertEquals(10L * (i + i / 2) + 2L * previous, own.get(i));
            assertEquals(10L * (i + i / 2) + 2L * rank, fetched[i - 1]);
        }
    }

    private void pairs() {
        ByteBuffer pair = MPI.newByteBuffer(16).putLong(0, rank == 0 ? 1 : 5).putInt(8, rank);
        win.fence(0);
        win.accumulate(pair, 1, MPI.LONG_INT, 0, 2, 1, MPI.LONG_INT, MPI.MAXLOC);
        win.fence(0);
        win.get(pair, 1, MPI.LONG_INT, 0, 2, 1, MPI.LONG_INT);
        win.fence(MPI.MODE_NOSUCCEED);
        assertEquals(List.of(5L, 1), List.of(pair.getLong(0), pair.getInt(8)));
    }

    private void posts() {
        for (int round = 0; round < 4; round++) {
            win.post(world.getGroup().incl(new int[] {previous}), 0);
            win.start(world.getGroup().incl(new int[] {next}), 0);
            win.put(new long[] {rank + round}, 1, MPI.LONG, next, 3, 1, MPI.LONG);
            win.complete();
            if (round % 2 == 0) {
                win.waitFor();
            } else {
                while (!win.test()) {
                    Thread.onSpinWait();
                }
            }
            assertEquals(previous + round, own.get(3));
        }
    }

    /** Every ticket is drawn once, although one-element and many-element updates race on both paths. */
    private void counters() {
        int draws = 300;
        long[] ones = {1, 1, 1};
        long[] old = new long[3];
        int[] drawn = new int[draws * size];
        win.lockAll(0);
        for (int i = 0; i < draws; i++) {
            if (i % 3 == 0) {
                win.fetchAndOp(ones, old, MPI.LONG, 0, 0, MPI.SUM);
                win.flushLocal(0);
            } else if (i % 3 == 1) {
                win.rGetAccumulate(ones, 3, MPI.LONG, old, 3, MPI.LONG, 0, 0, 3, MPI.LONG, MPI.SUM)
                        .waitFor();
            } else {
                long seen;
                do {
                    seen = old[0];
                    win.compareAndSwap(new long[] {seen + 1}, new long[] {seen}, old, MPI.LONG, 0, 0);
                    win.flush(0);
                } while (old[0] != seen);
            }
            drawn[(int) old[0]]++;
        }
        win.unlockAll();
        world.allReduce(drawn, drawn.length, MPI.INT, MPI.SUM);
        assertTrue(IntStream.of(drawn).allMatch(times -> times == 1));
    }

    private void locks() {
        long[] both = new long[2];
        for (int i = 0; i < 40; i++) {
            win.lock(i % 2 == 0 ? MPI.LOCK_EXCLUSIVE : MPI.LOCK_SHARED, 1, 0);
            win.rGet(both, 2, MPI.LONG, 1, 0, 2, MPI.LONG).waitFor();
            assertEquals(both[0], both[1]);
            for (int at = 0; i % 2 == 0 && at < 2; at++) {
                win.rPut(new long[] {both[0] + 1}, 1, MPI.LONG, 1, at, 1, MPI.LONG)
                        .waitFor();
                win.flushAll();
            }
            win.unlock(1);
        }
        world.barrier();
        assertEquals(rank == 1 ? 20L * size : 0, own.get(0));
    }

    /** Rank 0 makes no MPI call until every other rank has locked, updated and unlocked. */
    private void whileTheTargetComputes() {
        if (rank > 0) {
            win.lock(MPI.LOCK_EXCLUSIVE, 0, 0);
            win.accumulate(new long[] {1}, 1, MPI.LONG, 0, 0, 1, MPI.LONG, MPI.SUM);
            win.unlock(0);
        }
        while (rank == 0 && own.get(0) < size - 1) {
            LockSupport.parkNanos(1_000_000);
            VarHandle.acquireFence();
        }
    }

    private void mistakes() {
        long[] two = {8, 9};
        refused(MPI.ERR_RMA_SYNC, () -> win.put(two, 1, MPI.LONG, next, 0, 1, MPI.LONG));
        refused(MPI.ERR_RMA_SYNC, () -> win.unlock(next));
        refused(MPI.ERR_RMA_SYNC, win::complete);
        win.lock(MPI.LOCK_SHARED, next, 0);
        refused(MPI.ERR_RMA_SYNC, () -> win.lock(MPI.LOCK_SHARED, next, 0));
        refused(MPI.ERR_RMA_SYNC, win::free);
        refused(MPI.ERR_RMA_RANGE, () -> win.put(two, 2, MPI.LONG, next, LONGS - 1, 2, MPI.LONG));
        refused(MPI.ERR_DISP, () -> win.get(two, 1, MPI.LONG, next, -1, 1, MPI.LONG));
        refused(MPI.ERR_TRUNCATE, () -> win.put(two, 2, MPI.LONG, next, 0, 1, MPI.LONG));
        refused(MPI.ERR_RANK, () -> win.put(two, 1, MPI.LONG, size, 0, 1, MPI.LONG));
        refused(MPI.ERR_TYPE, () -> win.accumulate(two, 1, MPI.LONG, next, 0, 1, MPI.DOUBLE, MPI.SUM));
        win.unlock(next);
        world.barrier();
        assertEquals(0, own.get(0) | own.get(LONGS - 1));
    }

    static void refused(int errorClass, Runnable call) {
        assertEquals(errorClass, assertThrows(MPIException.class, call::run).getErrorClass());
    }
}
