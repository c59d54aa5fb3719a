package org.batonmpi.spi.device;

import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** Reads and writes an {@link Operation}. Results are valid once {@link #isDone} has been seen to be true. */
public final class Operations {
    private static final byte IDLE = 0;
    private static final byte PENDING = 1;
    private static final byte DONE = 2;

    private Operations() {}

    /** Tells whether it has ended and has not been reset. */
    public static boolean isDone(Operation operation) {
        return state(operation) == DONE;
    }

    /** Tells whether it has started and not ended. */
    public static boolean isPending(Operation operation) {
        return state(operation) == PENDING;
    }

    /** Tells whether it has never started, or has been reset. */
    public static boolean isIdle(Operation operation) {
        return state(operation) == IDLE;
    }

    /** Makes an operation that is done idle, so that {@link Device#awaitAny} passes over it. Its result stays. */
    public static void reset(Operation operation) {
        operation.state = IDLE;
    }

    /** Returns the rank that the message's sender gave as its own. */
    public static int source(Operation operation) {
        return operation.source;
    }

    /** Returns the message's tag. */
    public static int tag(Operation operation) {
        return operation.tag;
    }

    /** Returns the signature that the message's sender gave it. */
    public static int signature(Operation operation) {
        return operation.signature;
    }

    /** Returns the bytes received, or the size of the message that a probe found. */
    public static long length(Operation operation) {
        return operation.length;
    }

    /** Tells whether it ended by being cancelled. */
    public static boolean isCancelled(Operation operation) {
        return operation.cancelled;
    }

    /** Returns why it failed, or null. */
    public static @Nullable DeviceException failure(Operation operation) {
        return operation.failure;
    }

    /** Makes it pending. The device's calls do this themselves; see {@link Device#complete} for other work. */
    public static void begin(Operation operation) {
        operation.state = PENDING;
        operation.cancelled = false;
        if (operation.failure != null) {
            operation.failure = null;
        }
    }

    /** Sets the result of an operation that has no message. */
    public static void setResult(Operation operation, int source, int tag, long length) {
        setResult(operation, source, tag, Device.NO_SIGNATURE, length);
    }

    /** Sets the result. */
    public static void setResult(Operation operation, int source, int tag, int signature, long length) {
        operation.signature = (short) signature;
        operation.source = source;
        operation.tag = tag;
        operation.length = length;
    }

    /** Sets whether it was cancelled. */
    public static void setCancelled(Operation operation, boolean cancelled) {
        operation.cancelled = cancelled;
    }

    /** Sets why it failed. */
    public static void setFailure(Operation operation, @Nullable DeviceException failure) {
        operation.failure = failure;
    }

    /** Makes it done and wakes nobody: for the device, and for an operation that no other thread has seen yet. */
    public static void end(Operation operation) {
        // Pairs with the fence in state: whoever sees DONE sees the result and the received bytes.
        VarHandle.releaseFence();
        operation.state = DONE;
    }

    /** A fence costs the compilers a fraction of what a handle's acquiring read does. */
    private static byte state(Operation operation) {
        byte state = operation.state;
        VarHandle.acquireFence();
        return state;
    }

    /** For the device: tells whether {@link #runContinuation} is due when it ends. */
    public static boolean isContinued(Operation operation) {
        return operation.continued;
    }

    /** For the device: calls {@link Operation#onDone}. */
    public static void runContinuation(Operation operation) {
        operation.onDone();
    }

    /** Returns what the device has left in it for {@link Device#cancel} and the like. It means nothing to others. */
    public static @Nullable Object handle(Operation operation) {
        return operation.handle;
    }

    /** Returns the number that goes with the handle. */
    public static long serial(Operation operation) {
        return operation.serial;
    }

    /** Sets the handle. An operation that is ended without the device must be given none. */
    public static void setHandle(Operation operation, @Nullable Object handle, long serial) {
        operation.handle = handle;
        operation.serial = serial;
    }
}
