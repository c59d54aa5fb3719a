/**
 * MPI for Java, in two dialects: Open MPI's ({@code send}) and mpiJava 1.2's ({@code Send}, with offsets).
 *
 * <p>Every call is safe from any thread. A buffer is a primitive array, a {@link java.nio.Buffer}, whose position and
 * limit are ignored, or a {@link java.lang.foreign.MemorySegment}; it may be null when the count is zero. It belongs
 * to MPI until the call returns or its request completes. A failure is an {@link mpi.MPIException}: the mpiJava dialect
 * always throws it, while Open MPI's first obeys the {@link mpi.Errhandler}.
 */
@Export
@org.osgi.annotation.versioning.Version("1.0.0")
@NullMarked
package mpi;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
