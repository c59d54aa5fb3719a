package org.batonmpi.cli.bench.program;

import java.util.Arrays;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** Sorts a table of 512-byte records across the ranks, by one key after another, in the mpiJava dialect. */
public final class SampleSort {
    private static final int SORTS = 70_000;
    private static final int RECORDS = 1000;
    private static final int FIELDS = 128;
    private static final int SAMPLES = 32;
    private static final int KEY_BITS = 16;
    private static final int ID = 0;
    private static final int KEY = 1;

    private final Intracomm world = MPI.COMM_WORLD;
    private final int rank;
    private final int ranks;
    private final int[] table;
    private final int[] outgoing;
    private int records = RECORDS;

    private SampleSort(int rank, int ranks) {
        this.rank = rank;
        this.ranks = ranks;
        table = new int[ranks * RECORDS * FIELDS];
        outgoing = new int[table.length];
        for (int i = 0; i < RECORDS * FIELDS; i++) {
            table[i] = rank * RECORDS + i / FIELDS + i % FIELDS;
        }
    }

    /** Runs one rank. */
    public static void main(String[] launched) throws MPIException {
        String[] args = MPI.Init(launched);
        Stopwatch stopwatch = new Stopwatch();
        SampleSort sorter = new SampleSort(MPI.COMM_WORLD.Rank(), MPI.COMM_WORLD.Size());
        long checksum = 0;
        for (int round = 0, rounds = Inputs.scaled(SORTS, args); round < rounds; round++) {
            int[] keys = sorter.newKeys(round);
            int[] bounds = sorter.chooseBounds(keys);
            sorter.redistribute(keys, bounds);
            checksum += sorter.sortLocally(bounds);
        }
        sorter.checkRecords();
        stopwatch.report(sorter.rank, (double) (checksum % Inputs.MODULUS));
        MPI.Finalize();
    }

    private int[] newKeys(int round) {
        int[] keys = new int[records];
        for (int i = 0; i < records; i++) {
            keys[i] = Inputs.random((long) round * ranks * RECORDS + table[i * FIELDS + ID]) % (1 << KEY_BITS);
            table[i * FIELDS + KEY] = keys[i];
        }
        return keys;
    }

    /** Returns the least key of each rank, and then one that is beyond all keys. */
    private int[] chooseBounds(int[] keys) throws MPIException {
        int[] samples = new int[ranks * SAMPLES];
        world.Allgather(keys, 0, SAMPLES, MPI.INT, samples, 0, SAMPLES, MPI.INT);
        int[] order = order(samples);
        int[] bounds = new int[ranks + 1];
        for (int r = 1; r < ranks; r++) {
            bounds[r] = samples[order[r * SAMPLES]];
        }
        bounds[ranks] = 1 << KEY_BITS;
        return bounds;
    }

    private void redistribute(int[] keys, int[] bounds) throws MPIException {
        int[] owners = new int[records];
        int[] sent = new int[ranks];
        for (int i = 0; i < records; i++) {
            for (int r = 1; r < ranks; r++) {
                owners[i] += keys[i] >= bounds[r] ? 1 : 0;
            }
            sent[owners[i]] += FIELDS;
        }
        int[] places = starts(sent);
        for (int i = 0; i < records; i++) {
            System.arraycopy(table, i * FIELDS, outgoing, places[owners[i]], FIELDS);
            places[owners[i]] += FIELDS;
        }
        int[] received = new int[ranks];
        world.Alltoall(sent, 0, 1, MPI.INT, received, 0, 1, MPI.INT);
        int[] receivedAt = starts(received);
        records = (receivedAt[ranks - 1] + received[ranks - 1]) / FIELDS;
        world.Alltoallv(outgoing, 0, sent, starts(sent), MPI.INT, table, 0, received, receivedAt, MPI.INT);
    }

    /** Makes an index of this rank's records, checks its order, and returns the identifier of the median record. */
    private int sortLocally(int[] bounds) {
        int[] keys = new int[records];
        for (int i = 0; i < records; i++) {
            keys[i] = table[i * FIELDS + KEY];
        }
        int[] order = order(keys);
        int least = bounds[rank];
        for (int record : order) {
            if (keys[record] < least || keys[record] >= bounds[rank + 1]) {
                throw new IllegalStateException("the keys are out of order");
            }
            least = keys[record];
        }
        return table[order[records / 2] * FIELDS + ID];
    }

    /** A radix sort, so that neither twin is timed on its standard library's. */
    private static int[] order(int[] keys) {
        int[] order = new int[keys.length];
        Arrays.setAll(order, i -> i);
        for (int shift = 0; shift < KEY_BITS; shift += 8) {
            int[] counts = new int[256];
            for (int key : keys) {
                counts[(key >> shift) & 255]++;
            }
            int[] places = starts(counts);
            int[] next = new int[keys.length];
            for (int index : order) {
                next[places[(keys[index] >> shift) & 255]++] = index;
            }
            order = next;
        }
        return order;
    }

    private static int[] starts(int[] counts) {
        int[] starts = new int[counts.length];
        for (int i = 1; i < counts.length; i++) {
            starts[i] = starts[i - 1] + counts[i - 1];
        }
        return starts;
    }

    private void checkRecords() throws MPIException {
        int[] mine = new int[ranks * RECORDS];
        for (int start = 0; start < records * FIELDS; start += FIELDS) {
            mine[table[start + ID]]++;
            for (int field = KEY + 1; field < FIELDS; field++) {
                if (table[start + field] != table[start + ID] + field) {
                    throw new IllegalStateException("a record was damaged");
                }
            }
        }
        int[] copies = new int[mine.length];
        world.Allreduce(mine, 0, copies, 0, mine.length, MPI.INT, MPI.SUM);
        for (int found : copies) {
            if (found != 1) {
                throw new IllegalStateException("a record was lost or doubled");
            }
        }
    }
}
