package mpi;

/** The layout of {@link MPI#SHORT_INT}: a short value and an int index, for {@link MPI#MINLOC} and {@link MPI#MAXLOC}. */
public final class ShortInt extends Struct {
    private static final int INDEX = 4;

    ShortInt() {}

    @Override
    Datatype predefined() {
        return MPI.SHORT_INT;
    }

    @Override
    protected ShortInt.Data newData() {
        return new ShortInt.Data();
    }

    /** One pair in a buffer. */
    public final class Data extends Struct.Data {
        /** Makes one that has no buffer; programs use {@code getData}. */
        public Data() {}

        /** Reads the value. */
        public short getValue() {
            return getShort(0);
        }

        /** Reads the index. */
        public int getIndex() {
            return getInt(INDEX);
        }

        /** Writes the value. */
        public void putValue(short value) {
            putShort(0, value);
        }

        /** Writes the index. */
        public void putIndex(int index) {
            putInt(INDEX, index);
        }
    }
}
