package mpi;

import java.util.Arrays;
import java.util.Objects;
import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.message.FreedReceives;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/**
 * Completes arrays of requests, for both dialects. {@code obeys} says whether a failure goes to the error handler. An
 * {@link Error} that would lose the results of completed requests fails the rank.
 */
final class Completion {
    /** Some request is active, but none is done. */
    static final int NOT_YET = -1;

    private Completion() {}

    @DontInline
    static void all(@Nullable Request[] requests) {
        Request unflushed = null;
        for (Request request : requests) {
            if (request != null && request.isActive()) {
                if (Operations.isDone(request)) {
                    unflushed = request;
                } else {
                    request.device().await(request);
                    unflushed = null;
                }
                request.retire(true);
            }
        }
        if (unflushed != null) {
            // One wait sends whatever the device held back, however many requests were done already.
            unflushed.device().await(unflushed);
        }
    }

    @DontInline
    static Status[] allStatuses(@Nullable Request[] requests, boolean obeys) {
        Status[] statuses = new Status[requests.length];
        try {
            for (int i = 0; i < requests.length; i++) {
                Request request = requests[i];
                statuses[i] = request == null ? new Status() : request.await(obeys, i);
            }
        } catch (Error e) {
            throw Comm.cutShort(e);
        }
        return statuses;
    }

    /** Tells whether all are done, after making progress if they were not. */
    static boolean pollAll(@Nullable Request[] requests) {
        boolean polled = false;
        for (Request request : requests) {
            while (request != null && request.isActive() && !Operations.isDone(request)) {
                if (polled) {
                    return false;
                }
                request.progress();
                polled = true;
            }
        }
        return true;
    }

    /** Completes one and returns its index, or {@code UNDEFINED} if none is active, or {@link #NOT_YET}. */
    static int any(@Nullable Request[] requests, boolean waits, boolean obeys) {
        int index = findDone(requests, waits);
        if (index >= 0) {
            Objects.requireNonNull(requests[index]).complete(obeys);
        }
        return index;
    }

    static int @Nullable [] some(@Nullable Request[] requests, boolean waits, boolean obeys) {
        if (findDone(requests, waits) == Constants.UNDEFINED) {
            return null;
        }
        int[] indices = new int[requests.length];
        int count = 0;
        try {
            for (int i = 0; i < requests.length; i++) {
                Request request = requests[i];
                // A failure is left for a call of its own, since throwing would lose the indices so far.
                if (request != null && isDone(request) && (count == 0 || !request.hasFailed())) {
                    request.complete(obeys);
                    indices[count++] = i;
                }
            }
            return Arrays.copyOf(indices, count);
        } catch (Error e) {
            throw Comm.cutShort(e);
        }
    }

    static @Nullable Status tryStatus(@Nullable Request[] requests, boolean obeys) {
        int index = any(requests, false, obeys);
        return index == NOT_YET ? null : status(requests, index);
    }

    static Status status(@Nullable Request[] requests, int index) {
        if (index >= 0) {
            try {
                return Status.of(Objects.requireNonNull(requests[index]), index);
            } catch (Error e) {
                throw Comm.cutShort(e);
            }
        }
        Status empty = new Status();
        empty.index = index;
        return empty;
    }

    static Status @Nullable [] statuses(@Nullable Request[] requests, int @Nullable [] indices) {
        if (indices == null) {
            return null;
        }
        try {
            Status[] statuses = new Status[indices.length];
            for (int i = 0; i < indices.length; i++) {
                statuses[i] = status(requests, indices[i]);
            }
            return statuses;
        } catch (Error e) {
            throw Comm.cutShort(e);
        }
    }

    private static int findDone(@Nullable Request[] requests, boolean waits) {
        Device device = null;
        @Nullable Request[] awaited = requests;
        for (int i = 0; i < requests.length; i++) {
            Request request = requests[i];
            if (request != null && request.isActive()) {
                if (Operations.isDone(request)) {
                    return i;
                }
                device = request.device();
            } else if (request != null && !Operations.isIdle(request)) {
                // It was freed, but the device would still report it.
                awaited = awaited == requests ? requests.clone() : awaited;
                awaited[i] = null;
            }
        }
        if (device == null) {
            return Constants.UNDEFINED;
        }
        if (waits) {
            return device.awaitAny(awaited);
        }
        device.progress();
        FreedReceives.deliver();
        for (int i = 0; i < requests.length; i++) {
            if (isDone(requests[i])) {
                return i;
            }
        }
        return NOT_YET;
    }

    private static boolean isDone(@Nullable Request request) {
        return request != null && request.isActive() && Operations.isDone(request);
    }
}
