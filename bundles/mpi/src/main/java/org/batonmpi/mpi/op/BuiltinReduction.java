package org.batonmpi.mpi.op;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;
import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.ElementKind;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.spi.Data;

/** A predefined operation on a datatype. */
final class BuiltinReduction extends Reduction {
    /** Below this size, looking for the arrays takes longer than copying. */
    private static final int IN_PLACE_FROM_BYTES = 256;

    private final Builtin op;
    private final ElementKind kind;
    private final int shift;
    private final int pieceBytes;
    private final boolean complexProduct;

    /** Whether the kernels compute it. */
    private final boolean isElementwise;

    BuiltinReduction(Builtin op, Type type) {
        super(type, grainOf(type));
        this.op = op;
        this.kind = type.element();
        this.shift = Integer.numberOfTrailingZeros(kind.bytes());
        this.pieceBytes = OperandArrays.BYTES - OperandArrays.BYTES % grain();
        this.isElementwise = !op.isOneSidedOnly() && op != Builtin.MINLOC && op != Builtin.MAXLOC;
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
    @DontInline
    public void combine(
            Data left, long leftAt, Data right, long rightAt, Data out, long outAt, long bytes, OperandArrays arrays) {
        if (bytes >= IN_PLACE_FROM_BYTES && isElementwise) {
            if (tryInResult(left, leftAt, right, rightAt, out, outAt, bytes)
                    || tryInResult(right, rightAt, left, leftAt, out, outAt, bytes)) {
                return;
            }
        }
        OperandArrays.Pair pair = arrays.of(kind);
        for (long done = 0; done < bytes; done += pieceBytes) {
            int piece = (int) Math.min(pieceBytes, bytes - done);
            Buffers.copy(left, leftAt + done, pair.left(), 0, piece);
            Buffers.copy(right, rightAt + done, pair.right(), 0, piece);
            if (isElementwise) {
                apply(pair.x(), pair.y(), 0, piece >> shift);
            } else if (!op.isOneSidedOnly()) {
                locate(pair, piece);
            }
            Buffers.copy(op == Builtin.NO_OP ? pair.left() : pair.right(), 0, out, outAt + done, piece);
        }
    }

    /**
     * Computes in the result's own array, which saves two copies of three. The compiler vectorises that only if one operand lies
     * at the same index of another array. The operands may change places, since these operations commute.
     */
    @DontInline
    private boolean tryInResult(Data one, long oneAt, Data other, long otherAt, Data out, long outAt, long bytes) {
        Object x = Buffers.arrayOf(one, kind);
        Object y = Buffers.arrayOf(out, kind);
        if (x == null || y == null || x == y || oneAt != outAt || outAt % kind.bytes() != 0) {
            return false;
        }
        for (long done = 0; done < bytes; done += pieceBytes) {
            long piece = Math.min(pieceBytes, bytes - done);
            if (other != out || otherAt != outAt) {
                Buffers.copy(other, otherAt + done, out, outAt + done, piece);
            }
            apply(x, y, (int) ((outAt + done) >> shift), (int) ((outAt + done + piece) >> shift));
        }
        return true;
    }

    @DontInline
    @SuppressWarnings("IfChainToSwitch") // A pattern switch would bootstrap method handles in the first reduction.
    private void apply(Object left, Object y, int from, int to) {
        if (left instanceof double[] x) {
            if (complexProduct) {
                FloatingKernels.multiplyComplex(x, (double[]) y, from, to);
            } else {
                FloatingKernels.apply(op, x, (double[]) y, from, to);
            }
        } else if (left instanceof float[] x) {
            if (complexProduct) {
                FloatingKernels.multiplyComplex(x, (float[]) y, from, to);
            } else {
                FloatingKernels.apply(op, x, (float[]) y, from, to);
            }
        } else if (left instanceof int[] x) {
            IntegerKernels.apply(op, x, (int[]) y, from, to);
        } else if (left instanceof long[] x) {
            IntegerKernels.apply(op, x, (long[]) y, from, to);
        } else if (left instanceof short[] x) {
            IntegerKernels.apply(op, x, (short[]) y, from, to);
        } else if (left instanceof char[] x) {
            IntegerKernels.apply(op, x, (char[]) y, from, to);
        } else {
            IntegerKernels.apply(op, (byte[]) left, (byte[]) y, from, to);
        }
    }

    /** Keeps the pair with the better value, and of equal values the one with the lower index. */
    private void locate(OperandArrays.Pair pair, int bytes) {
        MemorySegment x = Objects.requireNonNull(pair.left().segment());
        MemorySegment y = Objects.requireNonNull(pair.right().segment());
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
