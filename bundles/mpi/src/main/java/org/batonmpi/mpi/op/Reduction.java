package org.batonmpi.mpi.op;

import org.batonmpi.mpi.data.Type;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** An operation on a datatype. It combines data in the packed form. Immutable. */
public abstract class Reduction {
    private final Type type;
    private final int grain;

    Reduction(Type type, int grain) {
        this.type = type;
        this.grain = grain;
    }

    public final Type type() {
        return type;
    }

    /** Returns the size of the smallest piece that can be combined by itself, or zero if the data must stay whole. */
    public final int grain() {
        return grain;
    }

    /** Tells whether it can combine the pieces of a message as the transport delivers them. */
    public final boolean streams() {
        return Integer.bitCount(grain) == 1;
    }

    /** Returns the predefined operation, or null if this one runs the program's code. */
    public abstract @Nullable Builtin builtin();

    /** Computes {@code out = left op right}. The result may take the very place of either operand. */
    public abstract void combine(
            Data left, long leftAt, Data right, long rightAt, Data out, long outAt, long bytes, OperandArrays arrays);
}
