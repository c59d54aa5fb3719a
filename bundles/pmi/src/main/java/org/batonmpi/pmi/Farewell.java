package org.batonmpi.pmi;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Says goodbye to a cluster's launcher when the JVM exits. Those launchers never take a rank back, so saying it when a
 * session closes would forbid the next one.
 */
final class Farewell {
    private static final String DUE = "farewell.due";

    private static @Nullable Thread hook;

    private Farewell() {}

    /** Makes the goodbye due. */
    static synchronized void arrange(Closeable goodbye) throws IOException {
        Environment.remember(DUE, "yes");
        try {
            if (hook != null) {
                Runtime.getRuntime().removeShutdownHook(hook);
            }
            hook = hook(goodbye);
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException alreadyExiting) {
            say(goodbye);
        }
    }

    /** Withdraws it: a rank that exits in the middle of a session has failed, and the launcher should see that. */
    static void withdraw() {
        Environment.remember(DUE, "no");
    }

    private static Thread hook(Closeable goodbye) {
        return new Thread(
                () -> {
                    try {
                        say(goodbye);
                    } catch (IOException launcherGone) {
                        // Nobody is left to tell.
                    }
                },
                "baton-farewell");
    }

    private static void say(Closeable goodbye) throws IOException {
        if ("yes".equals(Environment.remember(DUE, "no"))) {
            goodbye.close();
        }
    }
}
