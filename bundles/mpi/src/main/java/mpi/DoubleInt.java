package mpi;

/** The layout of {@link MPI#DOUBLE_INT}: a double value and an int index, for {@link MPI#MINLOC} and {@link MPI#MAXLOC}. */
public final class DoubleInt extends Struct {
    private static final int INDEX = 8;

    DoubleInt() {}

    @Override
    Datatype predefined() {
        return MPI.DOUBLE_INT;
    }

    @Override
    protected DoubleInt.Data newData() {
        return new DoubleInt.Data();
    }

    /** One pair in a buffer. */
    public final class Data extends Struct.Data {
        /** Makes one that has no buffer; programs use {@code getData}. */
        public Data() {}

        /** Reads the value. */
        public double getValue() {
            return getDouble(0);
        }

        /** Reads the index. */
        public int getIndex() {
            return getInt(INDEX);
        }

        /** Writes the value. */
        public void putValue(double value) {
            putDouble(0, value);
        }

        /** Writes the index. */
        public void putIndex(int index) {
            putInt(INDEX, index);
        }
    }
}
