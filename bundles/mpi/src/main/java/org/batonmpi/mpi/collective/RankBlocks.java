package org.batonmpi.mpi.collective;

import java.util.Arrays;
import mpi.MPIException;
import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.data.TypeBuilder;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** One piece of data for each rank or neighbour. It is filled anew for each call. */
final class RankBlocks {
    /** In place of a type's code, says that a block is of the type that the steps already carry. */
    private static final int CARRIED = -1;

    private Data[] data = new Data[0];
    private long[] at = new long[0];
    private long[] bytes = new long[0];
    private int[] codes = new int[0];
    private int size;

    Data data(int index) {
        return data[index];
    }

    long at(int index) {
        return at[index];
    }

    long bytes(int index) {
        return bytes[index];
    }

    int code(int index) {
        return codes[index];
    }

    int size() {
        return size;
    }

    void clear() {
        while (size > 0) {
            data[--size] = Data.EMPTY;
        }
    }

    @DontInline
    void add(Data piece, long position, long length) {
        if (size == data.length) {
            data = Arrays.copyOf(data, 2 * size + 2);
            at = Arrays.copyOf(at, data.length);
            bytes = Arrays.copyOf(bytes, data.length);
            codes = Arrays.copyOf(codes, data.length);
        }
        codes[size] = CARRIED;
        set(size++, piece, position, length);
    }

    void set(int index, Data piece, long position, long length) {
        data[index] = piece;
        at[index] = position;
        bytes[index] = length;
    }

    /** Appends the last block again, until there are so many. */
    void repeatLast(int blocks) {
        while (size < blocks) {
            add(data[size - 1], at[size - 1], bytes[size - 1]);
            codes[size - 1] = codes[size - 2];
        }
    }

    /** Checks and appends a piece of the program's buffer. It is written to if these are the received blocks. */
    @DontInline
    void open(StepExecutor steps, @Nullable Object buffer, long offset, long shift, long count, @Nullable Type given) {
        if (given == null) {
            throw new MPIException(ErrorClass.TYPE, "the datatype is null, freed or not committed");
        }
        boolean writes = this == steps.received;
        Data piece = Buffers.open(buffer, offset, shift, count, given, writes, steps instanceof BlockingExecutor);
        add(
                writes ? steps.result(piece) : piece,
                Buffers.position(piece, offset, shift, given),
                Buffers.length(piece, count, given));
        codes[size - 1] = given.code();
    }

    /** Appends block {@code index} of a buffer, where each has {@code count} items unless the arrays say otherwise. */
    @DontInline
    void openBlock(
            StepExecutor steps,
            @Nullable Object buffer,
            long offset,
            long count,
            int @Nullable [] counts,
            int @Nullable [] displacements,
            @Nullable Type type,
            int index) {
        long extent = type == null ? 0 : type.extent();
        if (counts == null || displacements == null) {
            open(steps, buffer, offset, TypeBuilder.scale(TypeBuilder.scale(index, count), extent), count, type);
        } else {
            open(steps, buffer, offset, TypeBuilder.scale(displacements[index], extent), counts[index], type);
        }
    }

    /** Appends the first blocks of a buffer, as {@link #openBlock} does. */
    void openAll(
            StepExecutor steps,
            @Nullable Object buffer,
            long offset,
            long count,
            int @Nullable [] counts,
            int @Nullable [] displacements,
            @Nullable Type type,
            int blocks) {
        for (int i = 0; i < blocks; i++) {
            openBlock(steps, buffer, offset, count, counts, displacements, type, i);
        }
    }

    /** Checks that an argument has an entry for each block, and returns it. */
    static int[] checked(int @Nullable [] values, int blocks, String what) {
        if (values == null || values.length < blocks) {
            throw new MPIException(
                    ErrorClass.ARG,
                    blocks + " " + what + " are needed, but there are " + (values == null ? 0 : values.length));
        }
        return values;
    }

    void send(StepExecutor steps, Channel channel, int to, int index) {
        announce(steps, index);
        steps.send(channel, to, data[index], at[index], bytes[index]);
    }

    void receive(StepExecutor steps, Channel channel, int from, int index) {
        announce(steps, index);
        steps.receive(channel, from, data[index], at[index], bytes[index]);
    }

    private void announce(StepExecutor steps, int index) {
        if (codes[index] != CARRIED) {
            steps.carry(codes[index]);
        }
    }

    void copy(StepExecutor steps, int index, RankBlocks to, int toIndex) {
        steps.checkOwn(codes[index], bytes[index], to.codes[toIndex]);
        steps.copy(data[index], at[index], bytes[index], to.data[toIndex], to.at[toIndex], to.bytes[toIndex]);
    }
}
