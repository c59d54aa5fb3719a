package org.batonmpi.pmi;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Says goodbye to a cluster's launcher when the JVM exits. Those launchers never take a rank back, so saying it when a
 * session closes would forbid the next one.
 */
final class FinalizeHook {
    private static final String DUE = "farewell.due";

    private static @Nullable Thread hook;

    private FinalizeHook() {}

    /** Makes the goodbye due. */
    static synchronized void schedule(Closeable finalizer) throws IOException {
        LaunchEnvironment.remember(DUE, "yes");
        try {
            if (hook != null) {
                Runtime.getRuntime().removeShutdownHook(hook);
            }
            hook = hook(finalizer);
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException alreadyExiting) {
            runIfDue(finalizer);
        }
    }

    /** Withdraws it: a rank that exits in the middle of a session has failed, and the launcher should see that. */
    static void withdraw() {
        LaunchEnvironment.remember(DUE, "no");
    }

    private static Thread hook(Closeable finalizer) {
        return new Thread(
                () -> {
                    try {
                        runIfDue(finalizer);
                    } catch (IOException launcherGone) {
                        // Nobody is left to tell.
                    }
                },
                "baton-pmi-finalize");
    }

    private static void runIfDue(Closeable finalizer) throws IOException {
        if ("yes".equals(LaunchEnvironment.remember(DUE, "no"))) {
            finalizer.close();
        }
    }
}
