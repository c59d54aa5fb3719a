package mpi;

/** Something that a program gives back when it has done with it. */
public interface Freeable {
    /** Gives it back. It must not be used afterwards. */
    void free();
}
