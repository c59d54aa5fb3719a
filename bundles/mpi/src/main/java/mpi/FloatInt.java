package mpi;

/** The layout of {@link MPI#FLOAT_INT}: a float value and an int index, for {@link MPI#MINLOC} and {@link MPI#MAXLOC}. */
public final class FloatInt extends Struct {
    private static final int INDEX = 4;

    FloatInt() {}

    @Override
    Datatype predefined() {
        return MPI.FLOAT_INT;
    }

    @Override
    protected FloatInt.Data newData() {
        return new FloatInt.Data();
    }

    /** One pair in a buffer. */
    public final class Data extends Struct.Data {
        /** Makes one that has no buffer; programs use {@code getData}. */
        public Data() {}

        /** Reads the value. */
        public float getValue() {
            return getFloat(0);
        }

        /** Reads the index. */
        public int getIndex() {
            return getInt(INDEX);
        }

        /** Writes the value. */
        public void putValue(float value) {
            putFloat(0, value);
        }

        /** Writes the index. */
        public void putIndex(int index) {
            putInt(INDEX, index);
        }
    }
}
