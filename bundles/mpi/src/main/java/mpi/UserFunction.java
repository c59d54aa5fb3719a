package mpi;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.ElementKind;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.ErrorClass;

/**
 * The function of an {@link Op}. Override one of the two methods. In a nonblocking reduction any thread may call it,
 * and it must not communicate.
 */
public abstract class UserFunction {
    /** Makes one. */
    public UserFunction() {}

    /** Computes {@code inOutVec = inVec op inOutVec} on arrays of the datatype's base element. */
    public void call(Object inVec, Object inOutVec, int count, Datatype datatype) throws MPIException {
        throw new MPIException(
                ErrorClass.OP, getClass().getName() + " must override call(Object, Object, int, Datatype)");
    }

    /**
     * Computes {@code inOut = in op inOut} on bytes in native order. Unless overridden, it copies them to arrays for
     * the other method. Booleans and objects go straight there.
     */
    public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype) throws MPIException {
        ElementKind base = Datatype.of(datatype).base();
        Object inOutVec = toArray(inOut, base);
        call(toArray(in, base), inOutVec, count, datatype);
        Buffers.ofFresh(inOutVec, 0, Type.BYTE).copyTo(0, MemorySegment.ofBuffer(inOut), 0, wholeElements(inOut, base));
    }

    private static Object toArray(ByteBuffer bytes, ElementKind base) {
        Object array = java.lang.reflect.Array.newInstance(base.javaType(), bytes.remaining() / base.bytes());
        Buffers.ofFresh(array, 0, Type.BYTE).copyFrom(0, MemorySegment.ofBuffer(bytes), 0, wholeElements(bytes, base));
        return array;
    }

    private static int wholeElements(ByteBuffer bytes, ElementKind base) {
        return bytes.remaining() - bytes.remaining() % base.bytes();
    }
}
