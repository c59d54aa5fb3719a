package org.batonmpi.shell;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;

/** Runs the Gogo bundles that this bundle carries, while a prompt is open in a framework that has no Gogo of its own. */
final class Gogo {
    private static final String PROCESSOR = "org.apache.felix.service.command.CommandProcessor";

    private final BundleContext context;
    private final List<Bundle> started = new ArrayList<>();
    private int prompts;

    Gogo(BundleContext context) {
        this.context = context;
    }

    /** Call {@link #release} afterwards, also if this throws. */
    synchronized void acquire() throws IOException, BundleException {
        prompts++;
        if (context.getServiceReference(PROCESSOR) != null) {
            return;
        }
        for (String name : List.of("gogo/runtime.jar", "gogo/command.jar")) {
            // Installing a location again returns the bundle that is there.
            try (InputStream jar = context.getBundle().getEntry(name).openStream()) {
                started.add(context.installBundle("baton-shell:" + name, jar));
            }
        }
        for (Bundle bundle : started) {
            bundle.start(Bundle.START_TRANSIENT);
        }
    }

    /** The bundles stay installed, because this bundle is wired to one of them. */
    synchronized void release() throws BundleException {
        if (--prompts == 0) {
            while (!started.isEmpty()) {
                started.removeLast().stop(Bundle.STOP_TRANSIENT);
            }
        }
    }
}
