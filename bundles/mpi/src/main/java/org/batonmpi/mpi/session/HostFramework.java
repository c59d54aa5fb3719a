package org.batonmpi.mpi.session;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import mpi.MPIException;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceProvider;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;

/** The framework that Baton runs in: the one that loaded this class, or else one of its own. */
public final class HostFramework {
    /** A container may start the program's bundle before Baton's. */
    private static final long CORE_WAIT_NANOS = 10_000_000_000L;

    private static final @Nullable Bundle BUNDLE = FrameworkUtil.getBundle(HostFramework.class);
    private static final AtomicBoolean PARENT_CLAIMED = new AtomicBoolean();
    private static volatile @Nullable EmbeddedFramework embedded;

    private HostFramework() {}

    static boolean isContainer() {
        return BUNDLE != null;
    }

    /** Returns true once: a spawning job accepts only its child's first session. */
    static boolean claimParent() {
        return !PARENT_CLAIMED.getAndSet(true);
    }

    /** Opens the core's next session, booting the framework if need be. */
    static Device openDevice() {
        Device device = deviceProvider().open();
        EmbeddedFramework framework = embedded;
        if (framework != null) {
            framework.expectOperators(device);
        }
        return device;
    }

    private static DeviceProvider deviceProvider() {
        BundleContext context = context();
        long deadline = System.nanoTime() + (isContainer() ? CORE_WAIT_NANOS : 0);
        do {
            ServiceReference<DeviceProvider> reference = context.getServiceReference(DeviceProvider.class);
            DeviceProvider provider = reference == null ? null : context.getService(reference);
            if (provider != null) {
                return provider;
            }
            LockSupport.parkNanos(10_000_000);
        } while (System.nanoTime() - deadline < 0);
        throw new MPIException(
                isContainer()
                        ? "Baton's core is not running: start org.batonmpi.core, org.batonmpi.pmi and Declarative Services"
                        : "Baton's core did not start: the class path needs every jar that `baton classpath` prints");
    }

    static void removeStorage() {
        EmbeddedFramework framework = embedded;
        if (framework != null) {
            framework.removeStorage();
        }
    }

    /** Returns the context to find services in, booting the framework if need be. */
    public static synchronized BundleContext context() {
        if (BUNDLE == null) {
            EmbeddedFramework framework = embedded;
            if (framework == null) {
                framework = EmbeddedFramework.boot();
                embedded = framework;
            }
            return framework.context();
        }
        try {
            if (BUNDLE.getState() == Bundle.RESOLVED) {
                BUNDLE.start(Bundle.START_TRANSIENT);
            }
        } catch (BundleException e) {
            throw new MPIException(e);
        }
        return BUNDLE.getBundleContext();
    }
}
