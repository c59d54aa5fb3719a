package org.batonmpi.shell;

import java.util.Objects;

/** Words a failure for users. */
final class FailureText {
    private FailureText() {}

    /** Returns a failure's message, with those of its causes. */
    static String reason(Throwable failure) {
        String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        Throwable cause = failure.getCause();
        return cause == null || message.contains(reason(cause)) ? message : message + ": " + reason(cause);
    }
}
