package mpi;

/** The function of an {@link Op} in the mpiJava dialect. */
public abstract class User_function {
    /** Makes one. */
    public User_function() {}

    /** Computes {@code inOutVec = inVec op inOutVec} for {@code count} items, which start at the offsets. */
    public abstract void Call(
            Object inVec, int inOffset, Object inOutVec, int inOutOffset, int count, Datatype datatype)
            throws MPIException;
}
