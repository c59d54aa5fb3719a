package mpi;

/** {@link User_function}, as FastMPJ spells it. */
public abstract class User_Function extends User_function {
    /** For subclasses. */
    public User_Function() {}
}
