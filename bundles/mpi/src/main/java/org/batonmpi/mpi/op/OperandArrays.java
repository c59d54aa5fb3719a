package org.batonmpi.mpi.op;

import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.ElementKind;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/**
 * The arrays that a reduction computes in, for one thread at a time. Operands may pass through them piece by piece: the
 * compiler vectorises a loop over two arrays, but not one over segments that may overlap, and copies within the
 * first-level cache cost little. So one set of loops serves every kind of buffer and datatype.
 */
public final class OperandArrays {
    /** The size of each array. */
    public static final int BYTES = 8 << 10;

    private final @Nullable Pair[] pairs = new Pair[ElementKind.values().length];

    /** Two arrays of one kind, and the same as data. */
    record Pair(Object x, Object y, Data left, Data right) {}

    Pair of(ElementKind kind) {
        Pair pair = pairs[kind.ordinal()];
        if (pair == null) {
            Class<?> type = kind == ElementKind.BOOLEAN ? byte.class : kind.javaType();
            Object x = java.lang.reflect.Array.newInstance(type, BYTES / kind.bytes());
            Object y = java.lang.reflect.Array.newInstance(type, BYTES / kind.bytes());
            pair = new Pair(x, y, Buffers.ofFresh(x, 0, Type.BYTE), Buffers.ofFresh(y, 0, Type.BYTE));
            pairs[kind.ordinal()] = pair;
        }
        return pair;
    }
}
