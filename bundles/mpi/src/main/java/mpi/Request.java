package mpi;

import java.util.Objects;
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
    final void complete(boolean obeys) {
        device().await(this);
        retire(obeys);
    }

    /** Makes a request that is done inactive, and throws if it failed. */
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

    /** Waits until it is complete. */
    public final void waitFor() {
        if (active) {
            complete(true);
        }
    }

    /** Waits until it is complete, and returns its status. */
    public final Status waitStatus() {
        return await(true, 0);
    }

    final Status await(boolean obeys, int index) {
        if (!active) {
            return new Status();
        }
        // Made first, so that a full heap cannot lose the result.
        Status status = new Status();
        complete(obeys);
        return status.copy(this, index);
    }

    /** Completes it if that needs no waiting, and tells whether it is complete. */
    public final boolean test() {
        if (active && poll()) {
            complete(true);
        }
        return !active;
    }

    /** Completes it and returns its status, or returns null if that would need waiting. */
    public final @Nullable Status testStatus() {
        return !active || poll() ? waitStatus() : null;
    }

    /** Does {@link #testStatus}, but leaves the request to be completed again. */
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

    /** Asks to withdraw a send or a receive. Complete the request, then see {@link Status#isCancelled}. */
    public final void cancel() {
        if (active) {
            device().cancel(this);
        }
    }

    /**
     * Makes it null. An operation under way still finishes. Objects, and data for a confined segment, move into place
     * in the first receive, probe, wait, test or blocking collective that ends after they have arrived.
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

    /** Waits until all are complete. The first failure is thrown at once, and the later requests stay active. */
    public static void waitAll(@Nullable Request[] requests) {
        Completion.all(requests);
    }

    /** Does {@link #waitAll}, and returns a status for each request. */
    public static Status[] waitAllStatus(@Nullable Request[] requests) {
        return Completion.allStatuses(requests, true);
    }

    /** Completes all if none needs waiting for, and tells whether it did. */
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

    /** Completes one and returns its index, or {@code MPI.UNDEFINED} if none is active. */
    public static int waitAny(@Nullable Request[] requests) {
        return Completion.any(requests, true, true);
    }

    /** Does {@link #waitAny}, and returns the status, which has the index. */
    public static Status waitAnyStatus(@Nullable Request[] requests) {
        return Completion.status(requests, waitAny(requests));
    }

    /** Completes one that needs no waiting and returns its index, or else {@code MPI.UNDEFINED}. */
    public static int testAny(@Nullable Request[] requests) {
        int index = Completion.any(requests, false, true);
        return index == Completion.NOT_YET ? Constants.UNDEFINED : index;
    }

    /** Does {@link #waitAnyStatus}, or returns null if that would need waiting. */
    public static @Nullable Status testAnyStatus(@Nullable Request[] requests) {
        return Completion.tryStatus(requests, true);
    }

    /** Waits for one, completes all that are done, and returns their indices; null if none is active. */
    public static int @Nullable [] waitSome(@Nullable Request[] requests) {
        return Completion.some(requests, true, true);
    }

    /** Does {@link #waitSome}, and returns statuses, which have the indices. */
    public static Status @Nullable [] waitSomeStatus(@Nullable Request[] requests) {
        return Completion.statuses(requests, waitSome(requests));
    }

    /** Completes all that are done, perhaps none, and returns their indices; null if none is active. */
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
