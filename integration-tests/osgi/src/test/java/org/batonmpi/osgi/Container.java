package org.batonmpi.osgi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.batonmpi.Session;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.framework.wiring.FrameworkWiring;

/** The framework of a test, as an operator handles it. Bundles are named without {@code org.batonmpi.}. */
record Container(BundleContext context) {
    static final String PREFIX = "org.batonmpi.";

    static void await(String what, BooleanSupplier condition) {
        long deadlineNs = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
        while (!condition.getAsBoolean()) {
            assertTrue(System.nanoTime() - deadlineNs < 0, () -> "timed out before: " + what);
            LockSupport.parkNanos(500_000);
        }
    }

    static void awaitCollected(String what, List<WeakReference<ClassLoader>> loaders) {
        assertFalse(loaders.isEmpty());
        await("the class loaders of " + what + " are collected", () -> {
            System.gc();
            return loaders.stream().allMatch(loader -> loader.refersTo(null));
        });
    }

    static WeakReference<ClassLoader> loaderOf(Bundle bundle) {
        return new WeakReference<>(
                Objects.requireNonNull(bundle.adapt(BundleWiring.class).getClassLoader()));
    }

    <T> T service(Class<T> type) {
        await(type.getName() + " is registered", () -> context.getServiceReference(type) != null);
        ServiceReference<T> reference = context.getServiceReference(type);
        return context.getService(reference);
    }

    Session open() {
        return service(Session.class).open();
    }

    /** The part of a test that runs under traffic. */
    interface Scenario {
        void run(Session session, Traffic traffic) throws Exception;
    }

    /** After a failure it closes nothing, since closing would wait for the other rank and hide the failure. */
    void underTraffic(Scenario scenario) throws Exception {
        Session session = open();
        Traffic traffic = new Traffic();
        scenario.run(session, traffic);
        traffic.close();
        session.close();
    }

    Bundle bundle(String name) {
        return Arrays.stream(context.getBundles())
                .filter(bundle -> (PREFIX + name).equals(bundle.getSymbolicName()))
                .findAny()
                .orElseThrow(() -> new AssertionError("no bundle " + name));
    }

    List<Bundle> bundles(String prefix) {
        return Arrays.stream(context.getBundles())
                .filter(bundle -> String.valueOf(bundle.getSymbolicName()).startsWith(PREFIX + prefix))
                .toList();
    }

    /** Updates a bundle from its location, and returns the class loader that it had. */
    WeakReference<ClassLoader> update(Bundle bundle) throws BundleException {
        WeakReference<ClassLoader> old = loaderOf(bundle);
        bundle.update();
        refresh();
        assertEquals(Bundle.ACTIVE, bundle.getState());
        return old;
    }

    /** Drops the revisions that have been updated or uninstalled. */
    void refresh() {
        CompletableFuture<Object> done = new CompletableFuture<>();
        context.getBundle(0).adapt(FrameworkWiring.class).refreshBundles(null, done::complete);
        done.orTimeout(60, TimeUnit.SECONDS).join();
    }
}
