package mpi;

import java.nio.Buffer;
import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** A message that a probe has set aside, so that no other thread's receive can take it. */
public final class Message {
    private @Nullable Claim claim;

    private record Claim(Communicator communicator, Operation probe) {}

    /** Makes a null message. */
    public Message() {}

    /** Tells whether it holds no message. */
    public boolean isNull() {
        return claim == null;
    }

    /** Tells whether it came from probing {@code MPI.PROC_NULL}. */
    public boolean isNoProc() {
        return claim != null && Operations.source(claim.probe()) == Constants.PROC_NULL;
    }

    /**
     * Waits for a matching message and sets it aside in this object, so that only {@link #mRecv(Object, int, Datatype)}
     * or {@link #imRecv(Object, long, Datatype)} can receive it.
     *
     * @param source the sender's rank, {@code MPI.ANY_SOURCE}, or {@code MPI.PROC_NULL} to receive nothing
     * @param tag the tag to match, or {@code MPI.ANY_TAG}
     * @param comm the communicator to look in
     * @return the message's source, tag and size
     * @throws MPIException as {@link Comm#probe} does
     */
    public Status mProbe(int source, int tag, Comm comm) {
        try {
            Claim next = new Claim(comm.core(), new Operation());
            next.communicator().messenger().probe(next.probe(), source, tag, true);
            return hold(next);
        } catch (RuntimeException e) {
            throw comm.raise(e);
        }
    }

    /**
     * Does {@link #mProbe} without waiting.
     *
     * @return the message's source, tag and size, or null if no matching message has arrived
     */
    public @Nullable Status imProbe(int source, int tag, Comm comm) {
        try {
            Claim next = new Claim(comm.core(), new Operation());
            return next.communicator().messenger().tryProbe(next.probe(), source, tag, true) ? hold(next) : null;
        } catch (RuntimeException e) {
            throw comm.raise(e);
        }
    }

    private Status hold(Claim next) {
        claim = next;
        try {
            return Status.of(next.probe(), 0);
        } catch (Error e) {
            throw Comm.cutShort(e);
        }
    }

    /**
     * Receives the message that was set aside, after which this object is null. The buffer belongs to Baton until the
     * call returns.
     *
     * @param buf the buffer to receive into
     * @param count the most items that the message may have
     * @param type the datatype of one item
     * @return the message's source, tag and size
     * @throws MPIException {@code ERR_REQUEST} if this object holds no message; {@code ERR_TRUNCATE} if the message is
     *     longer than {@code count} items; {@code ERR_TYPE} if it was sent as another type; or one of the
     *     <a href="package-summary.html#buffer-errors">errors of a buffer</a>
     */
    public Status mRecv(@Nullable Object buf, int count, Datatype type) {
        return receive(buf, count, type);
    }

    /** Does {@link #mRecv(Object, int, Datatype)} with a count that may exceed an int. */
    public Status mRecv(@Nullable Object buf, long count, Datatype type) {
        return receive(buf, count, type);
    }

    private Status receive(@Nullable Object buf, long count, Datatype type) {
        Status status = new Status();
        Request request = imRecv(buf, count, type);
        request.completeOwn(true);
        return status.copy(request, 0);
    }

    /**
     * Starts {@link #mRecv(Object, int, Datatype)}, after which this object is null. The buffer belongs to Baton until
     * the request is complete.
     *
     * @return the request
     */
    public Request imRecv(@Nullable Object buf, long count, Datatype type) {
        Claim held = claim;
        if (held == null) {
            throw MPI.raise(new MPIException(ErrorClass.REQUEST, "the message is null: probe first"));
        }
        try {
            Request request = new Request(held.communicator().errors());
            Type expected = Datatype.use(type);
            request.expect(expected);
            request.finishWith(
                    held.communicator().messenger().startClaimed(request, held.probe(), buf, count, expected));
            claim = null;
            return request;
        } catch (RuntimeException e) {
            throw held.communicator().errors().raise(e);
        }
    }

    /** Does {@link #imRecv(Object, long, Datatype)} with Open MPI's exact signature, which takes only NIO buffers. */
    public Request imRecv(@Nullable Buffer buf, int count, Datatype type) {
        return imRecv(buf, (long) count, type);
    }
}
