package org.batonmpi.cli.launch;

/** A mistake that the user can put right. The command prints its message and exits with status 2. */
public final class LaunchException extends RuntimeException {
    /** Makes one. */
    public LaunchException(String message) {
        super(message);
    }

    /** Makes one with a cause. */
    public LaunchException(String message, Throwable cause) {
        super(message, cause);
    }
}
