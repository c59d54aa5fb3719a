/**
 * MPI for Java, in two dialects on the same classes: Open MPI's ({@code send}) and mpiJava 1.2's ({@code Send}, with
 * offsets). This page says what all calls have in common.
 *
 * <h2 id="buffers">Buffers and units</h2>
 *
 * <p>A <em>buffer</em> is a primitive array, a {@link java.nio.Buffer}, a {@link java.lang.foreign.MemorySegment}, or
 * for {@link mpi.MPI#OBJECT} an array of objects. The position, limit and byte order of a {@code Buffer} are ignored. A
 * buffer may be null when its count is zero.
 *
 * <p>An <em>element</em> is one primitive value, such as one {@code double} of an array. An <em>item</em> is what one
 * {@link mpi.Datatype} describes: one element for {@link mpi.MPI#DOUBLE}, and usually several for a derived type. Counts
 * are in items. The offsets of the mpiJava dialect are in elements.
 *
 * <p>A buffer <em>belongs to Baton</em> until a blocking call returns, or until the request of a nonblocking call is
 * complete. During that time the program must not change a buffer that is being sent, and must neither read nor change
 * one that is being received into. Baton keeps the buffer reachable.
 *
 * <h2 id="threads">Threads and collective calls</h2>
 *
 * <p>Any thread may make any call, and an interrupt does not end a wait for a message. A <em>collective</em> call must be
 * made by every rank of the communicator, and all ranks must make their collective calls in the same order. Its
 * nonblocking form is collective too. A call is not collective unless its description says so.
 *
 * <h2 id="errors">Errors</h2>
 *
 * <p>A failure is an unchecked {@link mpi.MPIException}, whose {@linkplain mpi.MPIException#getErrorClass class} is one
 * of the {@code ERR_} constants of {@link mpi.MPI}. The mpiJava dialect always throws it. Open MPI's dialect first obeys
 * the {@link mpi.Errhandler}, which by default ends a job that a launcher started. A call on a communicator that is null
 * or has been freed raises {@code ERR_COMM}. A call that needs MPI while it is not running raises {@code ERR_OTHER}.
 *
 * <h3 id="buffer-errors">Errors of a buffer</h3>
 *
 * <p>These are found before anything is sent.
 *
 * <ul>
 *   <li>{@code ERR_COUNT}: the count is negative, or so large that its size in bytes exceeds a long.
 *   <li>{@code ERR_TYPE}: the datatype is null, freed or not committed, or does not suit the buffer's elements; or an
 *       object cannot be serialised.
 *   <li>{@code ERR_BUFFER}: the buffer is null or too small for the count, is read-only and would be written, has been
 *       closed, or is confined to another thread.
 *   <li>{@code ERR_NO_MEM}: the call needs a copy of the data, and the heap has no room for it.
 * </ul>
 *
 * <h3 id="peer-errors">Errors that another rank causes</h3>
 *
 * <ul>
 *   <li>{@code ERR_PROC_FAILED}: a rank that the operation needs has died.
 *   <li>{@code ERR_REVOKED}: a member has called {@link mpi.Comm#revoke}.
 *   <li>{@code ERR_OTHER}: only ranks that have called {@link mpi.MPI#Finalize} could end the wait, or no netmod reaches
 *       the other rank.
 * </ul>
 *
 * <h3 id="collective-errors">Errors of collective calls</h3>
 *
 * <p>A collective call can raise the errors that another rank causes, and these. If it fails at one rank after it has
 * accepted its arguments, it fails with the same class at the ranks that wait for that one's data.
 *
 * <ul>
 *   <li>{@code ERR_NOT_SAME}: the ranks are in different collective calls.
 *   <li>{@code ERR_TYPE}: a rank sent another type than this one receives.
 *   <li>{@code ERR_TRUNCATE}: a rank sent more than this one receives.
 *   <li>{@code ERR_ARG}: a call works in place on an intercommunicator, or at a rank that may not.
 * </ul>
 */
@Export
@org.osgi.annotation.versioning.Version("1.0.0")
@NullMarked
package mpi;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
