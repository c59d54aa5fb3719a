package org.batonmpi.jobs.collective;

import java.util.Arrays;
import java.util.Collections;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Op;
import mpi.Request;
import mpi.UserFunction;

/** Runs every collective of an intracommunicator once, on data that each rank can work out for all. */
final class Trial {
    private static final Op CONCATENATE = new Op(
            new UserFunction() {
                @Override
                public void call(Object in, Object inOut, int count, Datatype type) {
                    for (int i = 0; i < count * type.getExtent(); i += type.getExtent()) {
                        ((double[]) inOut)[i] = concatenate(((double[]) in)[i], ((double[]) inOut)[i]);
                    }
                }
            },
            false);

    private final Intracomm comm;
    private final int rank;
    private final int size;
    private final int count;
    private final int root;
    private final boolean blocking;
    private final boolean inPlace;
    private final boolean ordered;
    private final Numbers.Kind kind;
    private final int[] counts;
    private final int[] displs;
    private final long seed;
    private final String name;

    Trial(Intracomm comm, int count, long seed, int variant) {
        Random random = new Random(seed);
        this.comm = comm;
        this.rank = comm.getRank();
        this.size = comm.getSize();
        this.count = count;
        this.seed = seed;
        this.root = random.nextInt(size);
        this.inPlace = random.nextBoolean();
        this.blocking = variant % 2 == 0;
        this.ordered = variant >= 4;
        this.kind = variant == 0
                ? Numbers.Kind.BUFFER
                : Numbers.Kind.values()[new Random(seed * 31 + rank).nextInt(3 << 10) >> 10];
        this.counts = random.ints(size, 0, count / size + 2).toArray();
        this.displs = new int[size];
        for (int i = size - 2; i >= 0; i--) {
            displs[i] = displs[i + 1] + counts[i + 1];
        }
        this.name = " of " + count + " on " + size + " ranks, seed " + seed + ", variant " + variant;
    }

    /** Is associative and not commutative. */
    private static double concatenate(double left, double right) {
        double shifted = left;
        for (double rest = right; rest >= 1; rest /= 10) {
            shifted *= 10;
        }
        return shifted + right;
    }

    private double[] input(int from, int length, boolean digits) {
        SplittableRandom random = new SplittableRandom(seed * 64 + from);
        double[] values = new double[length];
        Arrays.setAll(values, _ -> digits ? random.nextInt(1, 10) : random.nextDouble());
        return values;
    }

    /** Combines the ranks' operands in the documented order, which decides the bits of a sum. */
    private double[] reduced(int first, int end, int length, boolean digits) {
        if (end - first == 1) {
            return input(first, length, digits);
        }
        int middle = first + Integer.highestOneBit(end - first - 1);
        DoubleBinaryOperator op = ordered ? Trial::concatenate : Double::sum;
        double[] left = reduced(first, middle, length, digits);
        double[] right = reduced(middle, end, length, digits);
        Arrays.setAll(left, i -> op.applyAsDouble(left[i], right[i]));
        return left;
    }

    private Numbers of(double[] values) {
        return new Numbers(kind, values);
    }

    private void call(Runnable blockingCall, Supplier<Request> nonblockingCall) {
        if (blocking) {
            blockingCall.run();
        } else {
            nonblockingCall.get().waitFor();
        }
    }

    private interface Reducer {
        void reduce(Object send, Object recv, Datatype type, Op op);
    }

    private void checkReduction(String what, double[] mine, double[] expected, Reducer apart, Reducer together) {
        Numbers send = of(mine);
        Numbers recv = inPlace ? send : of(new double[expected.length]);
        (inPlace ? together : apart).reduce(send.buffer, recv.buffer, send.type, ordered ? CONCATENATE : MPI.SUM);
        recv.expect(expected, what + name);
        if (!inPlace) {
            send.expect(mine, "the input of " + what + name);
        }
    }

    void reductions() {
        double[] mine = input(rank, count, ordered);
        double[] all = reduced(0, size, count, ordered);
        double[] none = {};
        checkReduction(
                "allReduce",
                mine,
                all,
                (s, r, t, op) ->
                        call(() -> comm.allReduce(s, r, count, t, op), () -> comm.iAllReduce(s, r, count, t, op)),
                (_, r, t, op) -> call(() -> comm.allReduce(r, count, t, op), () -> comm.iAllReduce(r, count, t, op)));
        checkReduction(
                "reduce",
                mine,
                rank == root ? all : none,
                (s, r, t, op) ->
                        call(() -> comm.reduce(s, r, count, t, op, root), () -> comm.iReduce(s, r, count, t, op, root)),
                (_, r, t, op) ->
                        call(() -> comm.reduce(r, count, t, op, root), () -> comm.iReduce(r, count, t, op, root)));
        double[] digits = input(rank, count, true);
        checkReduction(
                "scan",
                digits,
                reduced(0, rank + 1, count, true),
                (s, r, t, op) -> call(() -> comm.scan(s, r, count, t, op), () -> comm.iScan(s, r, count, t, op)),
                (_, r, t, op) -> call(() -> comm.scan(r, count, t, op), () -> comm.iScan(r, count, t, op)));
        checkReduction(
                "exScan",
                digits,
                rank == 0 ? none : reduced(0, rank, count, true),
                (s, r, t, op) -> call(() -> comm.exScan(s, r, count, t, op), () -> comm.iExScan(s, r, count, t, op)),
                (_, r, t, op) -> call(() -> comm.exScan(r, count, t, op), () -> comm.iExScan(r, count, t, op)));
        int each = count / size;
        checkReduction(
                "reduceScatterBlock",
                mine,
                Arrays.copyOfRange(all, rank * each, (rank + 1) * each),
                (s, r, t, op) -> call(
                        () -> comm.reduceScatterBlock(s, r, each, t, op),
                        () -> comm.iReduceScatterBlock(s, r, each, t, op)),
                (_, r, t, op) -> call(
                        () -> comm.reduceScatterBlock(r, each, t, op), () -> comm.iReduceScatterBlock(r, each, t, op)));
        int total = IntStream.of(counts).sum();
        int before = IntStream.of(counts).limit(rank).sum();
        double[] share = Arrays.copyOfRange(reduced(0, size, total, ordered), before, before + counts[rank]);
        checkReduction(
                "reduceScatter",
                input(rank, total, ordered),
                share,
                (s, r, t, op) -> call(
                        () -> comm.reduceScatter(s, r, counts, t, op), () -> comm.iReduceScatter(s, r, counts, t, op)),
                (_, r, t, op) ->
                        call(() -> comm.reduceScatter(r, counts, t, op), () -> comm.iReduceScatter(r, counts, t, op)));
    }

    void broadcast() {
        double[] values = input(root, count, false);
        Numbers data = of(rank == root ? values : new double[count]);
        call(
                () -> comm.bcast(data.buffer, count, data.type, root),
                () -> comm.iBcast(data.buffer, count, data.type, root));
        data.expect(values, "bcast" + name);
        call(comm::barrier, comm::iBarrier);
    }

    private interface Mover {
        void move(Numbers one, Numbers all);
    }

    /** Checks a call that collects each rank's block of the whole, or deals them out. */
    private void checkBlocks(
            String what, boolean varying, boolean collects, boolean holdsWhole, Mover apart, Mover together) {
        int each = count / size;
        double[] whole = input(0, varying ? IntStream.of(counts).sum() : each * size, false);
        int at = varying ? displs[rank] : rank * each;
        double[] block = Arrays.copyOfRange(whole, at, at + (varying ? counts[rank] : each));
        double[] start = collects ? new double[whole.length] : whole;
        if (inPlace) {
            System.arraycopy(block, 0, start, at, block.length);
        }
        Numbers one = of(collects ? block : new double[block.length]);
        Numbers all = of(start);
        (inPlace && holdsWhole ? together : apart).move(one, all);
        if (holdsWhole) {
            all.expect(whole, what + name);
        }
        if (!inPlace || !holdsWhole) {
            one.expect(block, what + name);
        }
    }

    void blocks() {
        int each = count / size;
        int mine = counts[rank];
        checkBlocks(
                "gather",
                false,
                true,
                rank == root,
                (o, a) -> call(
                        () -> comm.gather(o.buffer, each, o.type, a.buffer, each, a.type, root),
                        () -> comm.iGather(o.buffer, each, o.type, a.buffer, each, a.type, root)),
                (_, a) -> call(
                        () -> comm.gather(a.buffer, each, a.type, root),
                        () -> comm.iGather(a.buffer, each, a.type, root)));
        checkBlocks(
                "gatherv",
                true,
                true,
                rank == root,
                (o, a) -> call(
                        () -> comm.gatherv(o.buffer, mine, o.type, a.buffer, counts, displs, a.type, root),
                        () -> comm.iGatherv(o.buffer, mine, o.type, a.buffer, counts, displs, a.type, root)),
                (_, a) -> call(
                        () -> comm.gatherv(a.buffer, counts, displs, a.type, root),
                        () -> comm.iGatherv(a.buffer, counts, displs, a.type, root)));
        checkBlocks(
                "scatter",
                false,
                false,
                rank == root,
                (o, a) -> call(
                        () -> comm.scatter(a.buffer, each, a.type, o.buffer, each, o.type, root),
                        () -> comm.iScatter(a.buffer, each, a.type, o.buffer, each, o.type, root)),
                (_, a) -> call(
                        () -> comm.scatter(a.buffer, each, a.type, root),
                        () -> comm.iScatter(a.buffer, each, a.type, root)));
        checkBlocks(
                "scatterv",
                true,
                false,
                rank == root,
                (o, a) -> call(
                        () -> comm.scatterv(a.buffer, counts, displs, a.type, o.buffer, mine, o.type, root),
                        () -> comm.iScatterv(a.buffer, counts, displs, a.type, o.buffer, mine, o.type, root)),
                (_, a) -> call(
                        () -> comm.scatterv(a.buffer, counts, displs, a.type, root),
                        () -> comm.iScatterv(a.buffer, counts, displs, a.type, root)));
        checkBlocks(
                "allGather",
                false,
                true,
                true,
                (o, a) -> call(
                        () -> comm.allGather(o.buffer, each, o.type, a.buffer, each, a.type),
                        () -> comm.iAllGather(o.buffer, each, o.type, a.buffer, each, a.type)),
                (_, a) -> call(
                        () -> comm.allGather(a.buffer, each, a.type), () -> comm.iAllGather(a.buffer, each, a.type)));
        checkBlocks(
                "allGatherv",
                true,
                true,
                true,
                (o, a) -> call(
                        () -> comm.allGatherv(o.buffer, mine, o.type, a.buffer, counts, displs, a.type),
                        () -> comm.iAllGatherv(o.buffer, mine, o.type, a.buffer, counts, displs, a.type)),
                (_, a) -> call(
                        () -> comm.allGatherv(a.buffer, counts, displs, a.type),
                        () -> comm.iAllGatherv(a.buffer, counts, displs, a.type)));
    }

    void allToAll() {
        int each = count / size;
        double[] expected = new double[each * size];
        int[] lengths = new int[size];
        int[] starts = new int[size];
        Arrays.fill(lengths, counts[rank]);
        Arrays.setAll(starts, i -> i * counts[rank]);
        int total = IntStream.of(counts).sum();
        double[] expectedV = new double[size * counts[rank]];
        for (int from = 0; from < size; from++) {
            System.arraycopy(input(from, each * size, false), rank * each, expected, from * each, each);
            System.arraycopy(input(from, total, false), displs[rank], expectedV, starts[from], counts[rank]);
        }
        Numbers s = of(input(rank, each * size, false));
        Numbers r = of(new double[expected.length]);
        call(
                () -> comm.allToAll(s.buffer, each, s.type, r.buffer, each, r.type),
                () -> comm.iAllToAll(s.buffer, each, s.type, r.buffer, each, r.type));
        r.expect(expected, "allToAll" + name);
        Numbers sv = of(input(rank, total, false));
        Numbers rv = of(new double[expectedV.length]);
        call(
                () -> comm.allToAllv(sv.buffer, counts, displs, sv.type, rv.buffer, lengths, starts, rv.type),
                () -> comm.iAllToAllv(sv.buffer, counts, displs, sv.type, rv.buffer, lengths, starts, rv.type));
        rv.expect(expectedV, "allToAllv" + name);
        Numbers rw = of(new double[expectedV.length]);
        Datatype[] types = Collections.nCopies(size, rw.type).toArray(new Datatype[0]);
        int[] from = IntStream.of(displs).map(d -> 8 * d * rw.type.getExtent()).toArray();
        int[] to = IntStream.of(starts).map(d -> 8 * d * rw.type.getExtent()).toArray();
        call(
                () -> comm.allToAllw(sv.buffer, counts, from, types, rw.buffer, lengths, to, types),
                () -> comm.iAllToAllw(sv.buffer, counts, from, types, rw.buffer, lengths, to, types));
        rw.expect(expectedV, "allToAllw" + name);
    }
}
