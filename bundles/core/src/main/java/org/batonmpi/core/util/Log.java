package org.batonmpi.core.util;

/** The core's logger, which is not loaded until there is something to say. */
public final class Log {
    private Log() {}

    /** Logs what the job has coped with. */
    public static void debug(String text) {
        System.getLogger("org.batonmpi").log(System.Logger.Level.DEBUG, text);
    }

    /** Logs what the user should know. */
    public static void warn(String text) {
        System.getLogger("org.batonmpi").log(System.Logger.Level.WARNING, text);
    }

    /** Logs a defect. */
    public static void error(String text, Throwable cause) {
        System.getLogger("org.batonmpi").log(System.Logger.Level.ERROR, text, cause);
    }
}
