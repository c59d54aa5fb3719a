package org.batonmpi.mpi.collective;

import java.util.Arrays;
import java.util.Objects;
import mpi.MPIException;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.ObjectData;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.op.UserReduction;
import org.jspecify.annotations.Nullable;

/** Reductions of {@code MPI.OBJECT}: a rank that wants a result gets the operands, and combines them in its own call. */
final class ObjectReductions {
    private ObjectReductions() {}

    /** The operands of one call. */
    record Operands(
            UserReduction op,
            @Nullable Object send,
            long sendOffset,
            @Nullable Object recv,
            long recvOffset,
            long count) {}

    /**
     * Gives every rank, or only the root if that is not negative, the items {@code first} to {@code first + taken} of
     * the reduction over the ranks below {@code ranks}.
     */
    static @Nullable Runnable run(
            StepExecutor steps, CollectiveState state, Operands call, int root, int ranks, long first, long taken) {
        if (state.isInter()) {
            throw new MPIException(ErrorClass.TYPE, "MPI.OBJECT cannot be reduced on an intercommunicator");
        }
        Channel channel = state.channel;
        Type type = call.op.type();
        boolean receives = root < 0 || root == channel.rank();
        steps.sent.open(steps, call.send, call.sendOffset, 0, call.count, type);
        if (call.count > 0 && receives) {
            Buffers.sink(call.recv, call.recvOffset, taken, type, false);
            Class<?> component = Objects.requireNonNull(call.send).getClass().getComponentType();
            Object[][] operands = new Object[channel.size()][];
            for (int rank = 0; rank < operands.length; rank++) {
                operands[rank] = (Object[])
                        java.lang.reflect.Array.newInstance(component, Math.toIntExact(type.highest(call.count)));
                steps.received.open(steps, operands[rank], 0, 0, call.count, type);
                steps.received.receive(steps, channel, rank, rank);
            }
            if (ranks > 0 && taken > 0) {
                steps.afterwards(() -> finish(call, Arrays.copyOf(operands, ranks), first, taken));
            }
        }
        for (int rank = 0; call.count > 0 && rank < channel.size(); rank++) {
            if (root < 0 || root == rank) {
                steps.sent.send(steps, channel, rank, 0);
            }
        }
        return steps.end();
    }

    private static void finish(Operands call, Object[][] operands, long first, long taken) {
        for (int rank = 1; rank < operands.length; rank++) {
            call.op.combine(operands[rank - 1], operands[rank], (int) call.count);
        }
        Type type = call.op.type();
        Object[] result = operands[operands.length - 1];
        Object[] recv = (Object[]) Objects.requireNonNull(call.recv);
        int[] from = ObjectData.indices(result, first * type.extent(), taken, type);
        int[] to = ObjectData.indices(recv, call.recvOffset, taken, type);
        for (int i = 0; i < to.length; i++) {
            recv[to[i]] = result[from[i]];
        }
    }
}
