package mpi;

import java.util.Objects;
import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.data.StagedData;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.error.ErrorScope;
import org.batonmpi.mpi.message.FreedReceives;
import org.batonmpi.mpi.message.ReceiveChecks;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/**
 * An operation under way. A call that finds it complete makes it null, and throws if it failed. A null or inactive
 * request counts as complete, with the empty status, and the calls on arrays pass over it, as they do Java's null. One
 * thread at a time may complete a request.
 *
 * <p>The {@linkplain mpi package} defines buffers, items, collective calls and the errors that many calls share.
 */
public class Request extends Operation implements Freeable {
    /** Null only in {@link MPI#REQUEST_NULL}. */
    private final @Nullable ErrorScope errors;

    /** What is left for the program's own thread at the end: staged data to finish, or a task to run. */
    private @Nullable Object epilogue;

    /** The type of a receive; otherwise null. */
    private @Nullable Type expected;

    private boolean active;

    Request(@Nullable ErrorScope errors) {
        this.errors = errors;
        this.active = errors != null;
    }

    /** Has a task run once, by the call that finds the request complete. */
    final void afterwards(@Nullable Runnable task) {
        epilogue = task;
    }

    final void finishWith(@Nullable StagedData staged) {
        if (staged != null) {
            epilogue = staged;
        }
    }

    /** Makes it a receive, whose message must be of this type. */
    final void expect(Type type) {
        expected = type;
    }

    /** Tells whether a request that is done has failed. */
    final boolean hasFailed() {
        return ReceiveChecks.hasFailed(this, expected);
    }

    final boolean isActive() {
        return active;
    }

    final void setActive(boolean active) {
        this.active = active;
    }

    final Device device() {
        return Objects.requireNonNull(errors).device();
    }

    /** Returns the exception for a failure, after obeying the error handler if asked to. */
    final MPIException fail(RuntimeException failure, boolean obeys) {
        return obeys && errors != null ? errors.raise(failure) : ErrorClass.translate(failure);
    }

    /** Waits for an active request, and retires it. */
    @DontInline
    final void complete(boolean obeys) {
        device().await(this);
        retire(obeys);
    }

    /** Makes a request that is done inactive, and throws if it failed. */
    @DontInline
    final void retire(boolean obeys) {
        active = false;
        Operations.reset(this);
        if (epilogue != null || ReceiveChecks.isInDoubt(this, expected)) {
            conclude(obeys);
        }
        FreedReceives.deliver();
    }

    /** Waits for a request that the program never sees, and so could not wait for again. */
    final void completeOwn(boolean obeys) {
        try {
            complete(obeys);
        } catch (Error e) {
            throw Comm.cutShort(e);
        }
    }

    @DontInline
    private void conclude(boolean obeys) {
        try {
            finish();
        } catch (RuntimeException e) {
            throw fail(e, obeys);
        } catch (Error e) {
            throw Comm.cutShort(e);
        }
    }

    private void finish() {
        Object left = epilogue;
        epilogue = null;
        ReceiveChecks.finish(this, left instanceof StagedData staged ? staged : null, expected);
        if (left instanceof Runnable task) {
            task.run();
        }
    }

    /** Tells whether an active request is done, after making progress if it was not. */
    private boolean poll() {
        if (!Operations.isDone(this)) {
            progress();
        }
        return Operations.isDone(this);
    }

    final void progress() {
        device().progress();
        FreedReceives.deliver();
    }

    /**
     * Waits until the operation is complete. Its buffer then belongs to the program again, and the request is null, or
     * inactive if it is persistent. An interrupt does not end the wait, and the thread keeps its flag.
     *
     * @throws MPIException with the operation's own error class, if it has failed; or one of the
     *     <a href="package-summary.html#peer-errors">errors that another rank causes</a>
     */
    public final void waitFor() {
        if (active) {
            complete(true);
        }
    }

    /**
     * Does {@link #waitFor}, and returns the status.
     *
     * @return for a receive, the message's source, tag and size; for a null or inactive request, the empty status
     * @throws MPIException as {@link #waitFor} does
     */
    public final Status waitStatus() {
        return await(true, 0);
    }

    @DontInline
    final Status await(boolean obeys, int index) {
        if (!active) {
            return new Status();
        }
        // Made first, so that a full heap cannot lose the result.
        Status status = new Status();
        complete(obeys);
        return status.copy(this, index);
    }

    /**
     * Completes the request, as {@link #waitFor} does, if that needs no waiting.
     *
     * @return true if it is complete, and the buffer belongs to the program again
     * @throws MPIException with the operation's own error class, if it has failed
     */
    public final boolean test() {
        if (active && poll()) {
            complete(true);
        }
        return !active;
    }

    /**
     * Does {@link #test}, and returns the status.
     *
     * @return the status, or null if the operation is still under way
     * @throws MPIException with the operation's own error class, if it has failed
     */
    public final @Nullable Status testStatus() {
        return !active || poll() ? waitStatus() : null;
    }

    /**
     * Does {@link #testStatus}, but leaves the request active, so that it must still be completed.
     *
     * @return the status, or null if the operation is still under way
     * @throws MPIException with the operation's own error class, if it has failed
     */
    public final @Nullable Status getStatus() {
        if (!active) {
            return new Status();
        }
        if (!poll()) {
            return null;
        }
        conclude(true);
        FreedReceives.deliver();
        return Status.of(this, 0);
    }

    /**
     * Asks to withdraw a send or a receive, and returns at once. The buffer still belongs to Baton. Complete the
     * request as usual, and then ask {@link Status#isCancelled} whether the operation was withdrawn or took place.
     */
    public final void cancel() {
        if (active) {
            device().cancel(this);
        }
    }

    /**
     * Makes the request null without waiting. An operation that is under way still finishes, and uses its buffer until
     * then.
     *
     * <p>Objects, and data for a confined segment, move into place in the first receive, probe, wait, test or blocking
     * collective that ends after they have arrived. If a freed receive gets a message that is too long or of another
     * type, the error goes to the communicator's handler; where that does not end the job, {@link MPI#Finalize} throws
     * it.
     */
    @Override
    public void free() {
        if (active && (epilogue != null || expected != null)) {
            Thread owner = epilogue instanceof StagedData staged
                    ? staged.owner()
                    : epilogue == null ? null : Thread.currentThread();
            FreedReceives.Freed freed =
                    new FreedReceives.Freed(this, Objects.requireNonNull(errors), owner, this::finish);
            try {
                FreedReceives.add(freed, epilogue != null);
            } catch (Error e) {
                throw Comm.cutShort(e);
            }
        }
        active = false;
    }

    /** Tells whether it has been completed or freed. */
    public boolean isNull() {
        return !active;
    }

    /**
     * Waits until all the requests are complete, taking them in order.
     *
     * @param requests the requests; entries that are null or inactive are passed over
     * @throws MPIException with the error class of the first request that has failed; the later requests stay active
     */
    public static void waitAll(@Nullable Request[] requests) {
        Completion.all(requests);
    }

    /**
     * Does {@link #waitAll}, and returns the statuses.
     *
     * @return one status for each entry of the array
     */
    public static Status[] waitAllStatus(@Nullable Request[] requests) {
        return Completion.allStatuses(requests, true);
    }

    /**
     * Completes all the requests if none needs waiting for, and otherwise completes none.
     *
     * @param requests the requests; entries that are null or inactive are passed over
     * @return true if all are complete
     * @throws MPIException as {@link #waitAll} does
     */
    public static boolean testAll(@Nullable Request[] requests) {
        boolean done = Completion.pollAll(requests);
        if (done) {
            Completion.all(requests);
        }
        return done;
    }

    /** Does {@link #testAll}, and returns a status for each request, or null. */
    public static Status @Nullable [] testAllStatus(@Nullable Request[] requests) {
        return Completion.pollAll(requests) ? waitAllStatus(requests) : null;
    }

    /**
     * Waits until one of the requests is done, and completes that one.
     *
     * @param requests the requests; entries that are null or inactive are passed over
     * @return its index in the array, or {@code MPI.UNDEFINED} if none is active
     * @throws MPIException with that request's error class, if it has failed
     */
    public static int waitAny(@Nullable Request[] requests) {
        return Completion.any(requests, true, true);
    }

    /** Does {@link #waitAny}, and returns the status, which has the index. */
    public static Status waitAnyStatus(@Nullable Request[] requests) {
        return Completion.status(requests, waitAny(requests));
    }

    /**
     * Completes one of the requests, if one needs no waiting.
     *
     * @param requests the requests; entries that are null or inactive are passed over
     * @return its index in the array, or {@code MPI.UNDEFINED} if none is done or none is active
     * @throws MPIException with that request's error class, if it has failed
     */
    public static int testAny(@Nullable Request[] requests) {
        int index = Completion.any(requests, false, true);
        return index == Completion.NOT_YET ? Constants.UNDEFINED : index;
    }

    /** Does {@link #waitAnyStatus}, or returns null if that would need waiting. */
    public static @Nullable Status testAnyStatus(@Nullable Request[] requests) {
        return Completion.tryStatus(requests, true);
    }

    /**
     * Waits until at least one of the requests is done, and completes all that are. A failed request that follows a
     * successful one is left for the next call, so that no index is lost.
     *
     * @param requests the requests; entries that are null or inactive are passed over
     * @return the indices of the completed requests, or null if none is active
     * @throws MPIException with the error class of the first request that is done, if it has failed
     */
    public static int @Nullable [] waitSome(@Nullable Request[] requests) {
        return Completion.some(requests, true, true);
    }

    /** Does {@link #waitSome}, and returns statuses, which have the indices. */
    public static Status @Nullable [] waitSomeStatus(@Nullable Request[] requests) {
        return Completion.statuses(requests, waitSome(requests));
    }

    /**
     * Does {@link #waitSome} without waiting.
     *
     * @param requests the requests; entries that are null or inactive are passed over
     * @return the indices of the completed requests, of which there may be none; or null if no request is active
     * @throws MPIException as {@link #waitSome} does
     */
    public static int @Nullable [] testSome(@Nullable Request[] requests) {
        return Completion.some(requests, false, true);
    }

    /** Does {@link #testSome}, and returns statuses, which have the indices. */
    public static Status @Nullable [] testSomeStatus(@Nullable Request[] requests) {
        return Completion.statuses(requests, testSome(requests));
    }

    /** The mpiJava form of {@link #waitStatus}. */
    public Status Wait() {
        return await(false, 0);
    }

    /** The mpiJava form of {@link #testStatus}. */
    public @Nullable Status Test() {
        return !active || poll() ? Wait() : null;
    }

    /** The mpiJava form of {@link #cancel}. */
    public void Cancel() {
        cancel();
    }

    /** The mpiJava form of {@link #free}. */
    public void Free() {
        free();
    }

    /** The mpiJava form of {@link #isNull}. */
    public boolean Is_null() {
        return isNull();
    }

    /** The mpiJava form of {@link #waitAllStatus}. */
    public static Status[] Waitall(@Nullable Request[] requests) {
        return Completion.allStatuses(requests, false);
    }

    /** The mpiJava form of {@link #testAllStatus}. */
    public static Status @Nullable [] Testall(@Nullable Request[] requests) {
        return Completion.pollAll(requests) ? Waitall(requests) : null;
    }

    /** The mpiJava form of {@link #waitAnyStatus}. */
    public static Status Waitany(@Nullable Request[] requests) {
        return Completion.status(requests, Completion.any(requests, true, false));
    }

    /** The mpiJava form of {@link #testAnyStatus}. */
    public static @Nullable Status Testany(@Nullable Request[] requests) {
        return Completion.tryStatus(requests, false);
    }

    /** The mpiJava form of {@link #waitSomeStatus}. */
    public static Status @Nullable [] Waitsome(@Nullable Request[] requests) {
        return Completion.statuses(requests, Completion.some(requests, true, false));
    }

    /** The mpiJava form of {@link #testSomeStatus}. */
    public static Status @Nullable [] Testsome(@Nullable Request[] requests) {
        return Completion.statuses(requests, Completion.some(requests, false, false));
    }
}
