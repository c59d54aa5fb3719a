package org.batonmpi.mpi.op;

import java.nio.ByteBuffer;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.ElementKind;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/**
 * The program's own operation. It is given all the items of a call at once, unless they span more than 1 GiB, laid
 * out as their datatype says.
 */
public final class UserReduction extends Reduction {
    private static final long MAX_SPAN_BYTES = 1L << 30;

    /** The program's function. */
    public interface Callback {
        /** Computes {@code inOut = in op inOut} on two buffers, whose first items lie at {@code offset}. */
        void call(Object in, Object inOut, int offset, int count);
    }

    private final @Nullable ElementKind unit;
    private final Callback callback;

    /** Makes one whose callback takes arrays of this kind, or for null heap buffers of bytes. */
    public UserReduction(Type type, @Nullable ElementKind unit, Callback callback) {
        super(type, 0);
        this.unit = unit;
        this.callback = callback;
    }

    @Override
    public @Nullable Builtin builtin() {
        return null;
    }

    /** Computes {@code inOut = in op inOut} on objects. */
    public void combine(Object[] in, Object[] inOut, int count) {
        callback.call(in, inOut, 0, count);
    }

    @Override
    public void combine(
            Data left, long leftAt, Data right, long rightAt, Data out, long outAt, long bytes, OperandArrays arrays) {
        Type type = type();
        long most = Math.max(1, MAX_SPAN_BYTES / Math.max(type.size(), Math.abs(type.extent())));
        for (long done = 0; done < bytes; done += most * type.size()) {
            long count = Math.min(most, (bytes - done) / type.size());
            long piece = count * type.size();
            long shift = Math.max(0, -type.lowest(count));
            long span = shift + Math.max(type.highest(count), count * type.extent());

            Object in = allocate(span);
            Object inOut = allocate(span);
            Data x = Buffers.ofFresh(in, shift, type);
            Data y = Buffers.ofFresh(inOut, shift, type);
            long at = Buffers.position(x, 0, shift, type);
            Buffers.copy(left, leftAt + done, x, at, piece);
            Buffers.copy(right, rightAt + done, y, at, piece);
            callback.call(in, inOut, (int) (unit == null ? shift : shift / unit.bytes()), (int) count);
            Buffers.copy(y, at, out, outAt + done, piece);
        }
    }

    private Object allocate(long bytes) {
        return unit == null
                ? ByteBuffer.allocate(Math.toIntExact(bytes))
                : java.lang.reflect.Array.newInstance(
                        unit.javaType(), Math.toIntExact(Math.ceilDiv(bytes, unit.bytes())));
    }
}
