package org.example.tool;

import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Does in Karaf what bnd's launcher does elsewhere: runs the tool, and then stops the container. */
@Component
public final class KarafMain {
    /** Opening a session waits for the other ranks, so the tool gets a thread of its own. */
    @Activate
    public KarafMain(@Reference(target = "(main.thread=true)") Runnable tool, BundleContext context) {
        if (context.getProperty("karaf.home") != null) {
            Thread.ofPlatform().name("pi").start(() -> {
                try {
                    tool.run();
                } finally {
                    stop(context);
                }
            });
        }
    }

    private static void stop(BundleContext context) {
        try {
            context.getBundle(Constants.SYSTEM_BUNDLE_ID).stop();
        } catch (BundleException e) {
            throw new IllegalStateException("cannot stop Karaf", e);
        }
    }
}
