package org.batonmpi.mpi.rma;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.FetchAndAdd;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.op.Builtin;
import org.batonmpi.mpi.op.OperandArrays;
import org.batonmpi.mpi.op.Reduction;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** Makes atomic updates to one rank's window. Its caller is inside {@link LockWords#enter}, which guards the scratch too. */
final class AtomicUpdater {
    private static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED;

    private final OperandArrays lanes = new OperandArrays();
    private final MemorySegment compared = Buffers.allocate(2 * Long.BYTES);

    /** Copies the target to the result, if there is one, and then combines it with the operand. */
    void accumulate(
            Reduction op,
            Data operand,
            long operandAt,
            Data target,
            long at,
            @Nullable Data result,
            long resultAt,
            long bytes) {
        Builtin builtin = op.builtin();
        if (result != null) {
            Buffers.copy(target, at, result, resultAt, bytes);
        }
        if (builtin == Builtin.REPLACE) {
            Buffers.copy(operand, operandAt, target, at, bytes);
        } else if (counts(op, bytes)
                && FetchAndAdd.isReachable(operand, operandAt, (int) bytes)
                && FetchAndAdd.isReachable(target, at, (int) bytes)) {
            FetchAndAdd.add(operand, operandAt, target, at, null, (int) bytes);
        } else if (builtin != Builtin.NO_OP) {
            op.combine(target, at, operand, operandAt, target, at, bytes, lanes);
        }
    }

    /** Tells whether an update adds one int or long. */
    static boolean counts(Reduction op, long bytes) {
        Type type = op.type();
        return op.builtin() == Builtin.SUM && (type == Type.LONG || type == Type.INT) && bytes == type.size();
    }

    /** Copies up to eight bytes of the target to the result, and replaces them if they are the expected ones. */
    void compareAndSwap(
            Data value,
            long valueAt,
            Data expected,
            long expectedAt,
            Data target,
            long at,
            Data result,
            long resultAt,
            long bytes) {
        compared.set(LONG, 0, 0);
        compared.set(LONG, Long.BYTES, 0);
        target.copyTo(at, compared, 0, bytes);
        expected.copyTo(expectedAt, compared, Long.BYTES, bytes);
        if (compared.get(LONG, 0) == compared.get(LONG, Long.BYTES)) {
            Buffers.copy(value, valueAt, target, at, bytes);
        }
        result.copyFrom(resultAt, compared, 0, bytes);
    }
}
