package org.batonmpi.mpi.op;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** Combines a message with local data straight out of the transport. It can be aimed again once the receive has ended. */
public final class Combiner extends Data {
    private final OperandArrays arrays;
    private final Piece incoming = new Piece();
    private @Nullable Reduction reduction;
    private boolean incomingIsLeft;
    private Data local = Data.EMPTY;
    private long localAt;
    private Data out = Data.EMPTY;
    private long outAt;

    private static final class Piece extends Data {
        MemorySegment memory = MemorySegment.NULL;

        @Override
        protected void gather(long position, MemorySegment target, long targetOffset, long length) {
            MemorySegment.copy(memory, position, target, targetOffset, length);
        }
    }

    public Combiner(OperandArrays arrays) {
        this.arrays = arrays;
    }

    /** Prepares for a receive at position zero, with a reduction that {@link Reduction#streams}. */
    public void aim(Reduction reduction, boolean incomingIsLeft, Data local, long localAt, Data out, long outAt) {
        this.reduction = reduction;
        this.incomingIsLeft = incomingIsLeft;
        this.local = local;
        this.localAt = localAt;
        this.out = out;
        this.outAt = outAt;
    }

    /** Lets go of the program's buffers and the transport's. */
    public void clear() {
        local = Data.EMPTY;
        out = Data.EMPTY;
        incoming.memory = MemorySegment.NULL;
    }

    @Override
    protected void scatter(long position, MemorySegment source, long sourceOffset, long length) {
        Reduction op = Objects.requireNonNull(reduction);
        incoming.memory = source;
        if (incomingIsLeft) {
            op.combine(incoming, sourceOffset, local, localAt + position, out, outAt + position, length, arrays);
        } else {
            op.combine(local, localAt + position, incoming, sourceOffset, out, outAt + position, length, arrays);
        }
    }
}
