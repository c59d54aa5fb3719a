package mpi;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;

/** One number of {@link MPI#FLOAT_COMPLEX} in a buffer: the real part, then the imaginary part. */
public final class FloatComplex {
    private final FloatBuffer buffer;
    private final int offset;

    private FloatComplex(FloatBuffer buffer, int index) {
        this.buffer = buffer;
        this.offset = Math.multiplyExact(2, index);
    }

    /** Returns the first number in the buffer. */
    public static FloatComplex get(FloatBuffer buffer) {
        return get(buffer, 0);
    }

    /** Returns one of the numbers in the buffer. */
    public static FloatComplex get(FloatBuffer buffer, int index) {
        return new FloatComplex(buffer, index);
    }

    /** Returns the first number in the array. */
    public static FloatComplex get(float[] array) {
        return get(array, 0);
    }

    /** Returns one of the numbers in the array. */
    public static FloatComplex get(float[] array, int index) {
        return new FloatComplex(FloatBuffer.wrap(array), index);
    }

    /** Returns the first number in the buffer. */
    public static FloatComplex get(ByteBuffer buffer) {
        return get(buffer, 0);
    }

    /** Returns one of the numbers in the buffer. */
    public static FloatComplex get(ByteBuffer buffer, int index) {
        return new FloatComplex(buffer.asFloatBuffer(), index);
    }

    /** Reads the real part. */
    public float getReal() {
        return buffer.get(offset);
    }

    /** Reads the imaginary part. */
    public float getImag() {
        return buffer.get(offset + 1);
    }

    /** Writes the real part. */
    public void putReal(float real) {
        buffer.put(offset, real);
    }

    /** Writes the imaginary part. */
    public void putImag(float imag) {
        buffer.put(offset + 1, imag);
    }

    /** Returns the buffer from this number on. */
    public FloatBuffer getBuffer() {
        return offset == 0
                ? buffer
                : buffer.duplicate().clear().position(offset).slice();
    }
}
