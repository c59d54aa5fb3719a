package org.batonmpi.mpi.data;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.batonmpi.spi.Data;

/** A datatype: which bytes of a buffer make up one item. All amounts are in bytes. Immutable. */
public final class Type {
    /** Receives contiguous pieces of memory. */
    public interface RunSink {
        void run(long displacement, long bytes);
    }

    /** Receives stretches of elements of one kind. */
    public interface ElementSink {
        void elements(ElementKind kind, long count);
    }

    /** How the predefined reductions see the elements. */
    public enum Shape {
        /** One by one. */
        PLAIN,
        /** As a value and an index of the same kind. */
        PAIR,
        /** As a value and an int. */
        VALUE_AND_INT,
        /** As a real and an imaginary part. */
        COMPLEX,
        /** Not at all. */
        MIXED
    }

    /**
     * The span of one item in an array of them. A marked bound was set by the program, and outranks those that follow
     * from the data.
     */
    record Bounds(long lb, long ub, boolean lbMarked, boolean ubMarked, long trueLb, long trueUb, int alignment) {}

    public static final Type BYTE = basic("MPI.BYTE", ElementKind.BYTE);
    public static final Type CHAR = basic("MPI.CHAR", ElementKind.CHAR);
    public static final Type SHORT = basic("MPI.SHORT", ElementKind.SHORT);
    public static final Type BOOLEAN = basic("MPI.BOOLEAN", ElementKind.BOOLEAN);
    public static final Type INT = basic("MPI.INT", ElementKind.INT);
    public static final Type LONG = basic("MPI.LONG", ElementKind.LONG);
    public static final Type FLOAT = basic("MPI.FLOAT", ElementKind.FLOAT);
    public static final Type DOUBLE = basic("MPI.DOUBLE", ElementKind.DOUBLE);
    public static final Type PACKED = basic("MPI.PACKED", ElementKind.BYTE);
    public static final Type OBJECT = basic("MPI.OBJECT", ElementKind.OBJECT);
    public static final Type LB = marker("MPI.LB", true);
    public static final Type UB = marker("MPI.UB", false);
    public static final Type INT2 = two("MPI.INT2", ElementKind.BYTE, ElementKind.INT, Shape.PAIR);
    public static final Type SHORT2 = two("MPI.SHORT2", ElementKind.SHORT, ElementKind.SHORT, Shape.PAIR);
    public static final Type LONG2 = two("MPI.LONG2", ElementKind.LONG, ElementKind.LONG, Shape.PAIR);
    public static final Type FLOAT2 = two("MPI.FLOAT2", ElementKind.FLOAT, ElementKind.FLOAT, Shape.PAIR);
    public static final Type DOUBLE2 = two("MPI.DOUBLE2", ElementKind.DOUBLE, ElementKind.DOUBLE, Shape.PAIR);
    public static final Type FLOAT_COMPLEX =
            two("MPI.FLOAT_COMPLEX", ElementKind.FLOAT, ElementKind.FLOAT, Shape.COMPLEX);
    public static final Type DOUBLE_COMPLEX =
            two("MPI.DOUBLE_COMPLEX", ElementKind.DOUBLE, ElementKind.DOUBLE, Shape.COMPLEX);
    public static final Type SHORT_INT = withInt("MPI.SHORT_INT", ElementKind.SHORT, 0);
    public static final Type LONG_INT = withInt("MPI.LONG_INT", ElementKind.LONG, 1);
    public static final Type FLOAT_INT = withInt("MPI.FLOAT_INT", ElementKind.FLOAT, 2);
    public static final Type DOUBLE_INT = withInt("MPI.DOUBLE_INT", ElementKind.DOUBLE, 3);

    final Layout layout;
    final Layout tiled;
    final ElementSequence sequence;
    final Bounds bounds;
    private final String name;
    private final ElementKind base;
    private final ElementKind element;
    private final Shape shape;
    private final long size;
    private final long extent;
    private final long trueLb;
    private final boolean contiguous;
    private final int code;

    Type(
            String name,
            ElementKind base,
            ElementKind element,
            Shape shape,
            Layout layout,
            ElementSequence sequence,
            Bounds bounds) {
        this(name, base, element, shape, layout, sequence, bounds, TypeCodes.of(sequence));
    }

    private Type(
            String name,
            ElementKind base,
            ElementKind element,
            Shape shape,
            Layout layout,
            ElementSequence sequence,
            Bounds bounds,
            int code) {
        this.code = code;
        this.name = name;
        this.base = base;
        this.element = element;
        this.shape = shape;
        this.layout = layout;
        this.sequence = sequence;
        this.bounds = bounds;
        this.size = sequence.bytes;
        this.extent = Math.subtractExact(bounds.ub, bounds.lb);
        this.trueLb = bounds.trueLb;
        this.tiled = Layout.tile(extent, layout);
        this.contiguous = tiled.isRun();
    }

    private static Type basic(String name, ElementKind kind) {
        int bytes = kind.bytes();
        Bounds bounds = new Bounds(0, bytes, false, false, 0, bytes, bytes);
        return new Type(name, kind, kind, Shape.PLAIN, Layout.run(bytes), ElementSequence.of(kind), bounds);
    }

    private static Type marker(String name, boolean lower) {
        Bounds bounds = new Bounds(0, 0, lower, !lower, 0, 0, 1);
        return new Type(
                name, ElementKind.BYTE, ElementKind.BYTE, Shape.MIXED, Layout.EMPTY, ElementSequence.EMPTY, bounds);
    }

    private static Type two(String name, ElementKind base, ElementKind kind, Shape shape) {
        int bytes = 2 * kind.bytes();
        Bounds bounds = new Bounds(0, bytes, false, false, 0, bytes, kind.bytes());
        return new Type(
                name,
                base,
                kind,
                shape,
                Layout.run(bytes),
                ElementSequence.of(kind).times(2),
                bounds);
    }

    private static Type withInt(String name, ElementKind kind, int index) {
        int slot = Math.max(kind.bytes(), Integer.BYTES);
        return new Type(
                name,
                ElementKind.BYTE,
                kind,
                Shape.VALUE_AND_INT,
                Layout.concat(List.of(
                        Layout.run(kind.bytes()), Layout.run(Integer.BYTES).shift(slot))),
                ElementSequence.concat(List.of(ElementSequence.of(kind), ElementSequence.of(ElementKind.INT))),
                new Bounds(0, 2L * slot, false, false, 0, (long) slot + Integer.BYTES, slot),
                TypeCodes.FIRST_PAIR + index);
    }

    /** Returns the packed size of one item. */
    public long size() {
        return size;
    }

    /** Returns the distance from one item to the next. */
    public long extent() {
        return extent;
    }

    public long lb() {
        return bounds.lb;
    }

    /** Returns where an item's lowest byte lies. */
    public long trueLb() {
        return trueLb;
    }

    /** Returns the distance from an item's lowest byte to just past its highest. */
    public long trueExtent() {
        return bounds.trueUb - trueLb;
    }

    /** Returns where the lowest byte of {@code count} items lies, for a count above zero. */
    public long lowest(long count) {
        return Math.addExact(trueLb, Math.min(0, Math.multiplyExact(count - 1, extent)));
    }

    /** Returns the place just past the highest byte of {@code count} items, for a count above zero. */
    public long highest(long count) {
        return Math.addExact(bounds.trueUb, Math.max(0, Math.multiplyExact(count - 1, extent)));
    }

    /** Tells whether any number of items lie in memory just as they travel. */
    public boolean isContiguous() {
        return contiguous;
    }

    /** Returns what a message says of its elements: see {@link TypeCodes}. */
    public int code() {
        return code;
    }

    public boolean isObject() {
        return element == ElementKind.OBJECT;
    }

    /** Returns the unit of Open MPI's dialect, which is the byte for structs and pairs. */
    public ElementKind base() {
        return base;
    }

    /** Returns the unit of the mpiJava dialect: the kind of all elements, or the byte if they differ. */
    public ElementKind unit() {
        return sequence.kind != null ? sequence.kind : base;
    }

    /** Returns the kind of the values that a predefined reduction combines. */
    public ElementKind element() {
        return element;
    }

    public Shape shape() {
        return shape;
    }

    /** Returns how many items so many bytes are, or -1 if not a whole number. */
    public long countOf(long bytes) {
        if (size == 0) {
            return 0;
        }
        return bytes % size == 0 ? bytes / size : -1;
    }

    /** Returns how many basic elements so many bytes are, or -1 if not a whole number. */
    public long elementsOf(long bytes) {
        return sequence.convert(bytes, true);
    }

    /** Returns the packed size of so many basic elements. */
    public long bytesOfElements(long elements) {
        return sequence.convert(elements, false);
    }

    /** Lists the elements of one item, in packed order. */
    public void forEachElement(ElementSink sink) {
        sequence.visit(sink);
    }

    /** Lists, in packed order, where {@code length} packed bytes from {@code position} on lie in an endless array. */
    public void runs(long position, long length, RunSink sink) {
        if (length > 0) {
            tiled.walk(new RunLister(sink), Data.EMPTY, 0, position, length, MemorySegment.NULL, 0);
        }
    }

    @Override
    public String toString() {
        return name;
    }

    private static final class RunLister extends LayoutVisitor {
        private final RunSink sink;

        RunLister(RunSink sink) {
            this.sink = sink;
        }

        @Override
        boolean isOrdered() {
            return true;
        }

        @Override
        void move(
                Data memory,
                long at,
                long stride,
                MemorySegment packed,
                long packedAt,
                long packedStride,
                long blockBytes,
                long blocks) {
            for (long i = 0; i < blocks; i++) {
                sink.run(at + i * stride, blockBytes);
            }
        }
    }
}
