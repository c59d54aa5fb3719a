package org.batonmpi.mpi.data;

import java.util.ArrayList;
import java.util.List;
import mpi.MPIException;
import org.batonmpi.mpi.error.ErrorClass;
import org.jspecify.annotations.Nullable;

/** Derives a datatype from blocks of others. All distances are in bytes. */
public final class TypeBuilder {
    private final List<Layout> layouts = new ArrayList<>();
    private final List<ElementSequence> sequences = new ArrayList<>();
    private @Nullable Type sample;
    private boolean uniform = true;
    private boolean lbMarked;
    private boolean ubMarked;
    private long lb = Long.MAX_VALUE;
    private long ub = Long.MIN_VALUE;
    private long trueLb = Long.MAX_VALUE;
    private long trueUb = Long.MIN_VALUE;
    private int alignment = 1;

    /** Returns {@code count} blocks of {@code blockLength} items, whose starts lie {@code stride} apart. */
    public static Type vector(long count, long blockLength, long stride, Type old) {
        return new TypeBuilder().add(0, count, stride, blockLength, old).build(old.base());
    }

    /** Returns the same data with other bounds. */
    public static Type resized(Type old, long lb, long extent) {
        Type.Bounds was = old.bounds;
        Type.Bounds bounds = new Type.Bounds(lb, lb + extent, true, true, was.trueLb(), was.trueUb(), was.alignment());
        return new Type(nameOf(old.unit()), old.base(), old.element(), old.shape(), old.layout, old.sequence, bounds);
    }

    /** Returns a block of an array of several dimensions, with the extent of the whole array. */
    public static Type subarray(int[] sizes, int[] subsizes, int[] starts, boolean rowMajor, Type old) {
        if (sizes.length == 0 || subsizes.length != sizes.length || starts.length != sizes.length) {
            throw new MPIException(ErrorClass.ARG, "sizes, subsizes and starts must have one length, above zero");
        }
        Type type = old;
        for (int i = 0; i < sizes.length; i++) {
            int d = rowMajor ? sizes.length - 1 - i : i;
            if (subsizes[d] < 0 || starts[d] < 0 || (long) starts[d] + subsizes[d] > sizes[d]) {
                throw new MPIException(
                        ErrorClass.ARG,
                        subsizes[d] + " items from " + starts[d] + " do not fit in dimension " + d + ", which has "
                                + sizes[d]);
            }
            Type row = new TypeBuilder()
                    .add(scale(starts[d], type.extent()), subsizes[d], type)
                    .build(old.base());
            type = resized(row, 0, scale(sizes[d], type.extent()));
        }
        return type;
    }

    /** Multiplies a number of items by their extent. */
    public static long scale(long items, long extent) {
        try {
            return Math.multiplyExact(items, extent);
        } catch (ArithmeticException e) {
            throw tooLarge(e);
        }
    }

    /** Appends a block of {@code blockLength} items. */
    public TypeBuilder add(long displacement, long blockLength, Type type) {
        return add(displacement, 1, 0, blockLength, type);
    }

    private TypeBuilder add(long displacement, long count, long stride, long blockLength, Type type) {
        if (count < 0 || blockLength < 0) {
            throw new MPIException(
                    ErrorClass.COUNT, "a count or block length is negative: " + Math.min(count, blockLength));
        }
        note(type);
        if (count == 0 || blockLength == 0) {
            return this;
        }
        try {
            long across = Math.multiplyExact(count - 1, stride);
            long along = Math.multiplyExact(blockLength - 1, type.extent());
            widen(
                    type,
                    Math.addExact(displacement, Math.addExact(Math.min(0, across), Math.min(0, along))),
                    Math.addExact(displacement, Math.addExact(Math.max(0, across), Math.max(0, along))));
            sequences.add(type.sequence.times(Math.multiplyExact(count, blockLength)));
        } catch (ArithmeticException e) {
            throw tooLarge(e);
        }
        Layout block = Layout.repeat(blockLength, type.extent(), type.layout);
        layouts.add(Layout.repeat(count, stride, block).shift(displacement));
        return this;
    }

    private void note(Type type) {
        if (type == Type.LB || type == Type.UB) {
            return;
        }
        if (sample != null && sample.isObject() != type.isObject()) {
            throw new MPIException(ErrorClass.TYPE, "a datatype cannot mix MPI.OBJECT with primitive elements");
        }
        uniform &= sample == null || (sample.element() == type.element() && sample.shape() == type.shape());
        sample = type;
    }

    private void widen(Type type, long first, long last) {
        Type.Bounds bounds = type.bounds;
        if (bounds.lbMarked() || !lbMarked) {
            lb = Math.min(bounds.lbMarked() == lbMarked ? lb : Long.MAX_VALUE, Math.addExact(first, bounds.lb()));
            lbMarked = bounds.lbMarked();
        }
        if (bounds.ubMarked() || !ubMarked) {
            ub = Math.max(bounds.ubMarked() == ubMarked ? ub : Long.MIN_VALUE, Math.addExact(last, bounds.ub()));
            ubMarked = bounds.ubMarked();
        }
        if (type.size() > 0) {
            trueLb = Math.min(trueLb, Math.addExact(first, bounds.trueLb()));
            trueUb = Math.max(trueUb, Math.addExact(last, bounds.trueUb()));
            alignment = Math.max(alignment, bounds.alignment());
        }
    }

    /** Returns the datatype. Unless its upper bound is marked, its extent is padded as a C struct's is. */
    public Type build(ElementKind base) {
        try {
            ElementSequence sequence = ElementSequence.concat(sequences);
            long low = layouts.isEmpty() ? 0 : lb;
            long high = layouts.isEmpty() ? 0 : ub;
            long padding = ubMarked ? 0 : Math.floorMod(low - high, alignment);
            boolean empty = sequence.bytes == 0;
            return new Type(
                    nameOf(sequence.kind),
                    base,
                    sample == null ? base : sample.element(),
                    sample == null || !uniform ? Type.Shape.MIXED : sample.shape(),
                    Layout.concat(layouts),
                    sequence,
                    new Type.Bounds(
                            low,
                            high + padding,
                            lbMarked,
                            ubMarked,
                            empty ? 0 : trueLb,
                            empty ? 0 : trueUb,
                            alignment));
        } catch (ArithmeticException e) {
            throw tooLarge(e);
        }
    }

    private static String nameOf(@Nullable ElementKind kind) {
        return kind == null ? "a struct datatype" : "a datatype derived from MPI.".concat(kind.name());
    }

    private static MPIException tooLarge(ArithmeticException cause) {
        return new MPIException(ErrorClass.COUNT, "the datatype would span more than 2^63 bytes", cause);
    }
}
