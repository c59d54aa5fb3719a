package org.batonmpi.mpi.op;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.ElementKind;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.spi.Data;

/** A predefined operation on a datatype. */
final class BuiltinReduction extends Reduction {
    private final Builtin op;
    private final ElementKind kind;
    private final int shift;
    private final int pieceBytes;
    private final boolean complexProduct;

    BuiltinReduction(Builtin op, Type type) {
        super(type, grainOf(type));
        this.op = op;
        this.kind = type.element();
        this.shift = Integer.numberOfTrailingZeros(kind.bytes());
        this.pieceBytes = OperandArrays.BYTES - OperandArrays.BYTES % grain();
        this.complexProduct = op == Builtin.PROD && type.shape() == Type.Shape.COMPLEX;
    }

    private static int grainOf(Type type) {
        int value = type.element().bytes();
        Type.Shape shape = type.shape();
        if (shape == Type.Shape.PLAIN || shape == Type.Shape.MIXED) {
            return shape == Type.Shape.PLAIN ? value : 1;
        }
        return value + (shape == Type.Shape.VALUE_AND_INT ? Integer.BYTES : value);
    }

    @Override
    public Builtin builtin() {
        return op;
    }

    @Override
    public void combine(
            Data left, long leftAt, Data right, long rightAt, Data out, long outAt, long bytes, OperandArrays arrays) {
        OperandArrays.Pair pair = arrays.of(kind);
        for (long done = 0; done < bytes; done += pieceBytes) {
            int piece = (int) Math.min(pieceBytes, bytes - done);
            Buffers.copy(left, leftAt + done, pair.left(), 0, piece);
            Buffers.copy(right, rightAt + done, pair.right(), 0, piece);
            if (!op.isOneSidedOnly()) {
                apply(pair, piece);
            }
            Buffers.copy(op == Builtin.NO_OP ? pair.left() : pair.right(), 0, out, outAt + done, piece);
        }
    }

    private void apply(OperandArrays.Pair pair, int bytes) {
        int n = bytes >> shift;
        Object y = pair.y();
        if (op == Builtin.MINLOC || op == Builtin.MAXLOC) {
            locate(
                    Objects.requireNonNull(pair.left().segment()),
                    Objects.requireNonNull(pair.right().segment()),
                    bytes);
        } else if (pair.x() instanceof double[] x) {
            if (complexProduct) {
                FloatingKernels.multiplyComplex(x, (double[]) y, n);
            } else {
                FloatingKernels.apply(op, x, (double[]) y, n);
            }
        } else if (pair.x() instanceof float[] x) {
            if (complexProduct) {
                FloatingKernels.multiplyComplex(x, (float[]) y, n);
            } else {
                FloatingKernels.apply(op, x, (float[]) y, n);
            }
        } else if (pair.x() instanceof int[] x) {
            IntegerKernels.apply(op, x, (int[]) y, n);
        } else if (pair.x() instanceof long[] x) {
            IntegerKernels.apply(op, x, (long[]) y, n);
        } else if (pair.x() instanceof short[] x) {
            IntegerKernels.apply(op, x, (short[]) y, n);
        } else if (pair.x() instanceof char[] x) {
            IntegerKernels.apply(op, x, (char[]) y, n);
        } else {
            IntegerKernels.apply(op, (byte[]) pair.x(), (byte[]) y, n);
        }
    }

    /** Keeps the pair with the better value, and of equal values the one with the lower index. */
    private void locate(MemorySegment x, MemorySegment y, int bytes) {
        ElementKind index = type().shape() == Type.Shape.PAIR ? kind : ElementKind.INT;
        for (int at = 0; at < bytes; at += grain()) {
            int order = compare(kind, x, y, at) * (op == Builtin.MAXLOC ? -1 : 1);
            if (order < 0 || (order == 0 && compare(index, x, y, (long) at + kind.bytes()) < 0)) {
                MemorySegment.copy(x, at, y, at, grain());
            }
        }
    }

    private static int compare(ElementKind kind, MemorySegment x, MemorySegment y, long at) {
        if (kind == ElementKind.LONG) {
            return Long.compare(x.get(ValueLayout.JAVA_LONG_UNALIGNED, at), y.get(ValueLayout.JAVA_LONG_UNALIGNED, at));
        }
        // Adding zero makes the two zeros equal.
        return Double.compare(read(kind, x, at) + 0.0, read(kind, y, at) + 0.0);
    }

    private static double read(ElementKind kind, MemorySegment segment, long at) {
        return switch (kind) {
            case SHORT -> segment.get(ValueLayout.JAVA_SHORT_UNALIGNED, at);
            case INT -> segment.get(ValueLayout.JAVA_INT_UNALIGNED, at);
            case FLOAT -> segment.get(ValueLayout.JAVA_FLOAT_UNALIGNED, at);
            default -> segment.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, at);
        };
    }
}
