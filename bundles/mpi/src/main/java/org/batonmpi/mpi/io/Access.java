package org.batonmpi.mpi.io;

import java.nio.ByteOrder;
import mpi.MPIException;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.StagedData;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/**
 * One read or write, checked: {@code bytes} bytes between {@code at} of the data and {@code position} of the view.
 *
 * @param staged what a read must finish on the program's thread
 */
record Access(
        View view,
        long position,
        Data data,
        long at,
        long bytes,
        boolean writes,
        @Nullable StagedData staged) {
    /** Makes one at the start of the view. */
    static Access of(View view, @Nullable Object buffer, long count, Type type, boolean writes, boolean blocking) {
        checkStorable(type);
        Data data = Buffers.open(buffer, 0, 0, count, type, !writes, blocking);
        long at = Buffers.position(data, 0, type);
        long bytes = Buffers.length(data, count, type);
        if (bytes % view.unit() != 0) {
            throw new MPIException(
                    ErrorClass.TYPE, bytes + " bytes are not a whole number of the view's etypes of " + view.unit());
        }
        StagedData staged = !writes && data instanceof StagedData copy ? copy : null;
        if (view.isExternal() && bytes > 0 && ByteOrder.nativeOrder() != ByteOrder.BIG_ENDIAN) {
            return new Access(view, 0, new BigEndian(data, at, bytes, type), 0, bytes, writes, staged);
        }
        return new Access(view, 0, data, at, bytes, writes, staged);
    }

    static void checkStorable(Type type) {
        if (type.isObject()) {
            throw new MPIException(ErrorClass.TYPE, "MPI.OBJECT has no fixed size, so files cannot hold it");
        }
    }

    long etypes() {
        return bytes / view.unit();
    }

    /** Returns the same access, starting after so many etypes. */
    Access from(long etypes) {
        return new Access(view, view.position(etypes, bytes), data, at, bytes, writes, staged);
    }

    /** Returns the part that lies before an offset, in an ascending view. */
    Access before(long offset) {
        long kept = view.positionAt(offset, position, end()) - position;
        return new Access(view, position, data, at, kept, writes, staged);
    }

    long end() {
        return position + bytes;
    }

    /** Returns where the byte of a position lies in the data. */
    long placeOf(long viewPosition) {
        return at + viewPosition - position;
    }

    long firstOffset() {
        return view.offsetOf(position);
    }

    /** Returns the offset after the last byte. There must be one. */
    long endOffset() {
        return view.offsetOf(end() - 1) + 1;
    }
}
