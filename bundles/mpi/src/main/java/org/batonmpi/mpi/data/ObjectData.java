package org.batonmpi.mpi.data;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import mpi.MPIException;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.Data;

/** Objects as they travel: their number as an int, then each of them, in one serialisation stream. */
public final class ObjectData extends StagedData {
    /** The most bytes that the objects of one message may serialise to. */
    private static final int MAX_BYTES = Integer.MAX_VALUE - 8;

    private final Object[] array;
    private final int[] indices;
    private byte[] bytes = new byte[0];
    private boolean sized;

    private ObjectData(Object[] array, int[] indices) {
        this.array = array;
        this.indices = indices;
    }

    static Data open(Object buffer, long origin, long count, Type type, boolean receives) {
        if (!(buffer instanceof Object[] array)) {
            throw Buffers.mismatch(buffer, type);
        }
        ObjectData data = new ObjectData(array, indices(array, origin, count, type));
        if (!receives) {
            data.serialise();
        }
        return data;
    }

    /** Checks and lists the places in the array that {@code count} items select. */
    public static int[] indices(Object[] array, long origin, long count, Type type) {
        Buffers.checkBounds(array, array.length, origin, count, type);
        int[] indices = new int[Math.toIntExact(count * type.size())];
        int[] filled = {0};
        type.runs(0, indices.length, (displacement, length) -> {
            for (int i = 0; i < length; i++) {
                indices[filled[0]++] = (int) (origin + displacement + i);
            }
        });
        return indices;
    }

    private void serialise() {
        ByteArrayOutputStream sink = new ByteArrayOutputStream();
        try (ObjectOutputStream stream = new ObjectOutputStream(sink)) {
            stream.writeInt(indices.length);
            for (int index : indices) {
                stream.writeObject(array[index]);
            }
        } catch (IOException e) {
            throw new MPIException(ErrorClass.TYPE, "an object cannot be serialised: " + e, e);
        }
        bytes = sink.toByteArray();
        sized = true;
    }

    @Override
    long length() {
        return sized ? bytes.length : MAX_BYTES;
    }

    @Override
    public void expect(long length) {
        bytes = new byte[(int) Math.min(length, MAX_BYTES)];
    }

    @Override
    protected void gather(long position, MemorySegment target, long targetOffset, long length) {
        MemorySegment.copy(bytes, (int) position, target, ValueLayout.JAVA_BYTE, targetOffset, (int) length);
    }

    @Override
    protected void scatter(long position, MemorySegment source, long sourceOffset, long length) {
        MemorySegment.copy(source, ValueLayout.JAVA_BYTE, sourceOffset, bytes, (int) position, (int) length);
    }

    @Override
    public long finish(long receivedBytes) {
        if (receivedBytes == 0 || bytes.length == 0) {
            return 0;
        }
        Class<?> component = array.getClass().getComponentType();
        try (ObjectReader stream = new ObjectReader(new ByteArrayInputStream(bytes), component)) {
            int sent = stream.readInt();
            for (int i = 0; i < Math.min(sent, indices.length); i++) {
                Object value = stream.readObject();
                if (value != null && !component.isInstance(value)) {
                    throw new MPIException(
                            ErrorClass.TYPE,
                            "received a " + value.getClass().getTypeName() + " for a "
                                    + array.getClass().getTypeName());
                }
                array[indices[i]] = value;
            }
            if (sent > indices.length) {
                throw new MPIException(
                        ErrorClass.TRUNCATE, "a message of " + sent + " objects met a receive for " + indices.length);
            }
            return sent;
        } catch (ClassNotFoundException e) {
            throw new MPIException(ErrorClass.TYPE, "received an object of the unknown class " + e.getMessage(), e);
        } catch (IOException e) {
            throw new MPIException(ErrorClass.TYPE, "the message cannot be read as MPI.OBJECT: " + e, e);
        }
    }
}
