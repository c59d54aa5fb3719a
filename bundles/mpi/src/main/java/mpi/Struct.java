package mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.batonmpi.mpi.data.ElementKind;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.data.TypeBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Describes a record in a buffer of bytes. A subclass appends its fields in its initialisers, keeps their offsets, and
 * reads and writes them in a subclass of {@link Data}. Fields lie back to back unless {@link #setOffset} skips ahead.
 * The layout is fixed by its first use.
 */
public abstract class Struct {
    private final TypeBuilder fields = new TypeBuilder();
    private int end;
    private volatile @Nullable Datatype datatype;

    /** Makes one with no fields. */
    public Struct() {}

    /** Returns the distance in bytes from one record to the next, which includes padding for alignment. */
    public final int getExtent() throws MPIException {
        return getType().getExtent();
    }

    /** Returns the committed datatype of one record. */
    public final Datatype getType() throws MPIException {
        Datatype type = datatype;
        return type != null ? type : commit();
    }

    private Datatype commit() {
        synchronized (fields) {
            Datatype type = datatype;
            if (type == null) {
                type = predefined();
                type = type != null ? type : Datatype.derived(fields.build(ElementKind.BYTE), true);
                datatype = type;
            }
            return type;
        }
    }

    /** Returns the datatype if MPI has one for this record. */
    @Nullable
    Datatype predefined() {
        return null;
    }

    /** Returns a new accessor of the subclass's own kind. */
    protected abstract Data newData();

    /** Returns an accessor for the first record in the buffer. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    public final <T extends Data> T getData(ByteBuffer buffer) throws MPIException {
        return getData(buffer, 0);
    }

    /** Returns an accessor for one of the records in the buffer. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    public final <T extends Data> T getData(ByteBuffer buffer, int index) throws MPIException {
        return at(buffer, Math.multiplyExact(index, getExtent()));
    }

    /** Returns an accessor for the first record in the array. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    public final <T extends Data> T getData(byte[] array) throws MPIException {
        return getData(array, 0);
    }

    /** Returns an accessor for one of the records in the array. */
    @SuppressWarnings("TypeParameterUnusedInFormals")
    public final <T extends Data> T getData(byte[] array, int index) throws MPIException {
        return getData(ByteBuffer.wrap(array).order(ByteOrder.nativeOrder()), index);
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private <T extends Data> T at(ByteBuffer buffer, int offset) {
        Data data = newData();
        data.buffer = buffer;
        data.offset = offset;
        return (T) data;
    }

    /** Moves forward, so that the next field lies at this offset. */
    public final Struct setOffset(int offset) {
        checkOpen();
        if (offset < end) {
            throw new IllegalArgumentException("offset " + offset + " lies within the " + end + " bytes so far");
        }
        end = offset;
        return this;
    }

    /** Appends a byte and returns its offset. */
    public final int addByte() {
        return addByte(1);
    }

    /** Appends {@code length} bytes and returns the offset of the first. */
    public final int addByte(int length) {
        return add(Type.BYTE, length);
    }

    /** Appends a char and returns its offset. */
    public final int addChar() {
        return addChar(1);
    }

    /** Appends {@code length} chars and returns the offset of the first. */
    public final int addChar(int length) {
        return add(Type.CHAR, length);
    }

    /** Appends a short and returns its offset. */
    public final int addShort() {
        return addShort(1);
    }

    /** Appends {@code length} shorts and returns the offset of the first. */
    public final int addShort(int length) {
        return add(Type.SHORT, length);
    }

    /** Appends a int and returns its offset. */
    public final int addInt() {
        return addInt(1);
    }

    /** Appends {@code length} ints and returns the offset of the first. */
    public final int addInt(int length) {
        return add(Type.INT, length);
    }

    /** Appends a long and returns its offset. */
    public final int addLong() {
        return addLong(1);
    }

    /** Appends {@code length} longs and returns the offset of the first. */
    public final int addLong(int length) {
        return add(Type.LONG, length);
    }

    /** Appends a float and returns its offset. */
    public final int addFloat() {
        return addFloat(1);
    }

    /** Appends {@code length} floats and returns the offset of the first. */
    public final int addFloat(int length) {
        return add(Type.FLOAT, length);
    }

    /** Appends a double and returns its offset. */
    public final int addDouble() {
        return addDouble(1);
    }

    /** Appends {@code length} doubles and returns the offset of the first. */
    public final int addDouble(int length) {
        return add(Type.DOUBLE, length);
    }

    /** Appends a nested record and returns its offset. */
    public final int addStruct(Struct struct) throws MPIException {
        return addStruct(struct, 1);
    }

    /** Appends {@code length} nested records and returns the offset of the first. */
    public final int addStruct(Struct struct, int length) throws MPIException {
        return addData(struct.getType(), length);
    }

    /** Appends an item of any datatype and returns its offset. */
    public final int addData(Datatype type) throws MPIException {
        return addData(type, 1);
    }

    /** Appends {@code length} items of any datatype and returns the offset of the first. */
    public final int addData(Datatype type, int length) throws MPIException {
        return add(Datatype.of(type), length);
    }

    private int add(Type type, int length) {
        checkOpen();
        int offset = end;
        fields.add(offset, length, type);
        end = Math.toIntExact(offset + type.extent() * length);
        return offset;
    }

    private void checkOpen() {
        if (datatype != null) {
            throw new IllegalStateException("the struct has been used, so its layout is fixed");
        }
    }

    /** One record in a buffer. A field is named by the offset that appending it returned. */
    @SuppressWarnings("ClassCanBeStatic")
    public abstract class Data {
        @SuppressWarnings("NullAway.Init")
        private ByteBuffer buffer;

        private int offset;

        /** Makes one, for {@link Struct#newData} to return. */
        public Data() {}

        /** Returns the buffer from this record on. */
        public final ByteBuffer getBuffer() {
            return from(offset);
        }

        /** Reads the byte at this offset. */
        protected final byte getByte(int field) {
            return getByte(field, 0);
        }

        /** Reads one of the bytes that start at this offset. */
        protected final byte getByte(int field, int index) {
            return buffer.get(offset + field + index);
        }

        /** Writes the byte at this offset. */
        protected final void putByte(int field, byte value) {
            putByte(field, 0, value);
        }

        /** Writes one of the bytes that start at this offset. */
        protected final void putByte(int field, int index, byte value) {
            buffer.put(offset + field + index, value);
        }

        /** Reads the char at this offset. */
        protected final char getChar(int field) {
            return getChar(field, 0);
        }

        /** Reads one of the chars that start at this offset. */
        protected final char getChar(int field, int index) {
            return buffer.getChar(offset + field + index * Character.BYTES);
        }

        /** Writes the char at this offset. */
        protected final void putChar(int field, char value) {
            putChar(field, 0, value);
        }

        /** Writes one of the chars that start at this offset. */
        protected final void putChar(int field, int index, char value) {
            buffer.putChar(offset + field + index * Character.BYTES, value);
        }

        /** Reads the short at this offset. */
        protected final short getShort(int field) {
            return getShort(field, 0);
        }

        /** Reads one of the shorts that start at this offset. */
        protected final short getShort(int field, int index) {
            return buffer.getShort(offset + field + index * Short.BYTES);
        }

        /** Writes the short at this offset. */
        protected final void putShort(int field, short value) {
            putShort(field, 0, value);
        }

        /** Writes one of the shorts that start at this offset. */
        protected final void putShort(int field, int index, short value) {
            buffer.putShort(offset + field + index * Short.BYTES, value);
        }

        /** Reads the int at this offset. */
        protected final int getInt(int field) {
            return getInt(field, 0);
        }

        /** Reads one of the ints that start at this offset. */
        protected final int getInt(int field, int index) {
            return buffer.getInt(offset + field + index * Integer.BYTES);
        }

        /** Writes the int at this offset. */
        protected final void putInt(int field, int value) {
            putInt(field, 0, value);
        }

        /** Writes one of the ints that start at this offset. */
        protected final void putInt(int field, int index, int value) {
            buffer.putInt(offset + field + index * Integer.BYTES, value);
        }

        /** Reads the long at this offset. */
        protected final long getLong(int field) {
            return getLong(field, 0);
        }

        /** Reads one of the longs that start at this offset. */
        protected final long getLong(int field, int index) {
            return buffer.getLong(offset + field + index * Long.BYTES);
        }

        /** Writes the long at this offset. */
        protected final void putLong(int field, long value) {
            putLong(field, 0, value);
        }

        /** Writes one of the longs that start at this offset. */
        protected final void putLong(int field, int index, long value) {
            buffer.putLong(offset + field + index * Long.BYTES, value);
        }

        /** Reads the float at this offset. */
        protected final float getFloat(int field) {
            return getFloat(field, 0);
        }

        /** Reads one of the floats that start at this offset. */
        protected final float getFloat(int field, int index) {
            return buffer.getFloat(offset + field + index * Float.BYTES);
        }

        /** Writes the float at this offset. */
        protected final void putFloat(int field, float value) {
            putFloat(field, 0, value);
        }

        /** Writes one of the floats that start at this offset. */
        protected final void putFloat(int field, int index, float value) {
            buffer.putFloat(offset + field + index * Float.BYTES, value);
        }

        /** Reads the double at this offset. */
        protected final double getDouble(int field) {
            return getDouble(field, 0);
        }

        /** Reads one of the doubles that start at this offset. */
        protected final double getDouble(int field, int index) {
            return buffer.getDouble(offset + field + index * Double.BYTES);
        }

        /** Writes the double at this offset. */
        protected final void putDouble(int field, double value) {
            putDouble(field, 0, value);
        }

        /** Writes one of the doubles that start at this offset. */
        protected final void putDouble(int field, int index, double value) {
            buffer.putDouble(offset + field + index * Double.BYTES, value);
        }

        /** Returns an accessor for the nested record at this offset. */
        @SuppressWarnings("TypeParameterUnusedInFormals")
        protected final <S extends Struct, D extends Struct.Data> D getData(S struct, int field) {
            return getData(struct, field, 0);
        }

        /** Returns an accessor for one of the nested records that start at this offset. */
        @SuppressWarnings("TypeParameterUnusedInFormals")
        protected final <S extends Struct, D extends Struct.Data> D getData(S struct, int field, int index) {
            Struct nested = struct;
            return nested.at(buffer, offset + field + index * nested.getExtent());
        }

        /** Returns the buffer from the item at this offset on. */
        protected final ByteBuffer getBuffer(Datatype type, int field) {
            return getBuffer(type, field, 0);
        }

        /** Returns the buffer from one of the items that start at this offset on. */
        protected final ByteBuffer getBuffer(Datatype type, int field, int index) throws MPIException {
            return from(
                    Math.toIntExact(offset + field + index * Datatype.of(type).extent()));
        }

        private ByteBuffer from(int position) {
            return position == 0
                    ? buffer
                    : buffer.duplicate().clear().position(position).slice().order(ByteOrder.nativeOrder());
        }
    }
}
