package mpi;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;

/** One number of {@link MPI#DOUBLE_COMPLEX} in a buffer: the real part, then the imaginary part. */
public final class DoubleComplex {
    private final DoubleBuffer buffer;
    private final int offset;

    private DoubleComplex(DoubleBuffer buffer, int index) {
        this.buffer = buffer;
        this.offset = Math.multiplyExact(2, index);
    }

    /** Returns the first number in the buffer. */
    public static DoubleComplex get(DoubleBuffer buffer) {
        return get(buffer, 0);
    }

    /** Returns one of the numbers in the buffer. */
    public static DoubleComplex get(DoubleBuffer buffer, int index) {
        return new DoubleComplex(buffer, index);
    }

    /** Returns the first number in the array. */
    public static DoubleComplex get(double[] array) {
        return get(array, 0);
    }

    /** Returns one of the numbers in the array. */
    public static DoubleComplex get(double[] array, int index) {
        return new DoubleComplex(DoubleBuffer.wrap(array), index);
    }

    /** Returns the first number in the buffer. */
    public static DoubleComplex get(ByteBuffer buffer) {
        return get(buffer, 0);
    }

    /** Returns one of the numbers in the buffer. */
    public static DoubleComplex get(ByteBuffer buffer, int index) {
        return new DoubleComplex(buffer.asDoubleBuffer(), index);
    }

    /** Reads the real part. */
    public double getReal() {
        return buffer.get(offset);
    }

    /** Reads the imaginary part. */
    public double getImag() {
        return buffer.get(offset + 1);
    }

    /** Writes the real part. */
    public void putReal(double real) {
        buffer.put(offset, real);
    }

    /** Writes the imaginary part. */
    public void putImag(double imag) {
        buffer.put(offset + 1, imag);
    }

    /** Returns the buffer from this number on. */
    public DoubleBuffer getBuffer() {
        return offset == 0
                ? buffer
                : buffer.duplicate().clear().position(offset).slice();
    }
}
