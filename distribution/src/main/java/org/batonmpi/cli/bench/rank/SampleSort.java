package org.batonmpi.cli.bench.rank;

import mpi.Intracomm;
import mpi.MPI;

/** A whole program: sorts random keys across the ranks, and checks their order and their sum. */
final class SampleSort {
    private static final int SORTS = 5;
    private static final int SAMPLES = 64;

    private SampleSort() {}

    static void run(int keysPerRank) {
        int[] keys = new int[keysPerRank];
        long state = MPI.COMM_WORLD.getRank() + 1L;
        for (int round = 0; round < SORTS; round++) {
            for (int i = 0; i < keys.length; i++) {
                state = state * 6364136223846793005L + 1442695040888963407L;
                keys[i] = (int) (state >>> 33);
            }
            sortOnce(MPI.COMM_WORLD, keys);
        }
    }

    private static void sortOnce(Intracomm world, int[] keys) {
        int ranks = world.getSize();
        long before = totalOf(keys);
        int[] samples = new int[ranks * SAMPLES];
        world.allGather(keys, SAMPLES, MPI.INT, samples, SAMPLES, MPI.INT);
        sort(samples);
        sort(keys);
        int[] sent = new int[ranks];
        for (int r = 0, at = 0; r < ranks; r++) {
            for (; at < keys.length && (r == ranks - 1 || keys[at] < samples[(r + 1) * SAMPLES]); at++) {
                sent[r]++;
            }
        }
        int[] got = new int[ranks];
        world.allToAll(sent, 1, MPI.INT, got, 1, MPI.INT);
        int[] gotAt = starts(got);
        int[] mine = new int[gotAt[ranks - 1] + got[ranks - 1]];
        world.allToAllv(keys, sent, starts(sent), MPI.INT, mine, got, gotAt, MPI.INT);
        sort(mine);
        int least = world.getRank() == 0 ? 0 : samples[world.getRank() * SAMPLES];
        for (int key : mine) {
            if (key < least) {
                throw new IllegalStateException("the keys are out of order");
            }
            least = key;
        }
        if (totalOf(mine) != before) {
            throw new IllegalStateException("the sort lost keys");
        }
    }

    /** Both twins use this radix sort, so that neither is timed on its standard library's. */
    private static void sort(int[] keys) {
        int[] spare = new int[keys.length];
        for (int shift = 0; shift < Integer.SIZE; shift += 16) {
            distribute(keys, spare, shift);
            distribute(spare, keys, shift + 8);
        }
    }

    private static void distribute(int[] from, int[] to, int shift) {
        int[] counts = new int[256];
        for (int key : from) {
            counts[(key >> shift) & 255]++;
        }
        int[] places = starts(counts);
        for (int key : from) {
            to[places[(key >> shift) & 255]++] = key;
        }
    }

    private static int[] starts(int[] counts) {
        int[] starts = new int[counts.length];
        for (int i = 1; i < counts.length; i++) {
            starts[i] = starts[i - 1] + counts[i - 1];
        }
        return starts;
    }

    private static long totalOf(int[] keys) {
        long[] total = new long[1];
        for (int key : keys) {
            total[0] += key;
        }
        MPI.COMM_WORLD.allReduce(total, 1, MPI.LONG, MPI.SUM);
        return total[0];
    }
}
