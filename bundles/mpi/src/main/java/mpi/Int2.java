package mpi;

/** The layout of {@link MPI#INT2}: an int value and an int index, for {@link MPI#MINLOC} and {@link MPI#MAXLOC}. */
public final class Int2 extends Struct {
    private static final int INDEX = 4;

    Int2() {}

    @Override
    Datatype predefined() {
        return MPI.INT2;
    }

    @Override
    protected Int2.Data newData() {
        return new Int2.Data();
    }

    /** One pair in a buffer. */
    public final class Data extends Struct.Data {
        /** Makes one that has no buffer; programs use {@code getData}. */
        public Data() {}

        /** Reads the value. */
        public int getValue() {
            return getInt(0);
        }

        /** Reads the index. */
        public int getIndex() {
            return getInt(INDEX);
        }

        /** Writes the value. */
        public void putValue(int value) {
            putInt(0, value);
        }

        /** Writes the index. */
        public void putIndex(int index) {
            putInt(INDEX, index);
        }
    }
}
