package mpi;

/** The layout of {@link MPI#LONG_INT}: a long value and an int index, for {@link MPI#MINLOC} and {@link MPI#MAXLOC}. */
public final class LongInt extends Struct {
    private static final int INDEX = 8;

    LongInt() {}

    @Override
    Datatype predefined() {
        return MPI.LONG_INT;
    }

    @Override
    protected LongInt.Data newData() {
        return new LongInt.Data();
    }

    /** One pair in a buffer. */
    public final class Data extends Struct.Data {
        /** Makes one that has no buffer; programs use {@code getData}. */
        public Data() {}

        /** Reads the value. */
        public long getValue() {
            return getLong(0);
        }

        /** Reads the index. */
        public int getIndex() {
            return getInt(INDEX);
        }

        /** Writes the value. */
        public void putValue(long value) {
            putLong(0, value);
        }

        /** Writes the index. */
        public void putIndex(int index) {
            putInt(INDEX, index);
        }
    }
}
