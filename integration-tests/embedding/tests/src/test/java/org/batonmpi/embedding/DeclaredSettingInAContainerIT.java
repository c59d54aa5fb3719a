package org.batonmpi.embedding;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.ops4j.pax.exam.CoreOptions.frameworkProperty;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import mpi.MPIException;
import org.batonmpi.Session;
import org.batonmpi.Transports;
import org.batonmpi.spi.device.DeviceProvider;
import org.batonmpi.testkit.PaxExam;
import org.batonmpi.testkit.Ranks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.framework.wiring.FrameworkWiring;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.metatype.MetaTypeProvider;
import org.osgi.service.metatype.ObjectClassDefinition;

/** The example netmod's setting in a container, where the netmod comes after the session has opened. */
@ExtendWith(PaxExam.class)
public class DeclaredSettingInAContainerIT {
    private static final String BUNDLE = "file:../../../distribution/examples/osgi/netmod/target/example-netmod.jar";

    @Configuration
    public Option[] properties() {
        return new Option[] {frameworkProperty("baton.unix.cost").value("50")};
    }

    @Test
    @Ranks(value = 2, jvmOptions = "-XX:TieredStopAtLevel=1")
    public void followsItsBundleAndConfigAdminOverridesTheFramework(BundleContext context) throws Exception {
        Session sessions = service(context, Session.class);
        Bundle bundle;
        try (Session session = sessions.open()) {
            assertFalse(isDescribed(context));
            bundle = context.installBundle(BUNDLE);
            bundle.start();
            await(() -> session.transports().available().contains("unix"));
            assertTrue(isDescribed(context));
            session.world().barrier();
            session.transports().use("auto");
            assertEquals("unix", route(session));
        }

        // The netmod is the second sign, by which the test sees that the core has got the configuration.
        try (Session session = sessions.open()) {
            configure(context, Map.of("unix.cost", "9000", "netmod", "tcp"));
            await(() -> session.transports().preferred().equals("tcp"));
            configure(context, Map.of("unix.cost", "9000"));
            await(() -> session.transports().preferred().equals("auto"));
        }
        try (Session session = sessions.open()) {
            assertEquals("shm", route(session));
            WeakReference<ClassLoader> loader =
                    new WeakReference<>(bundle.adapt(BundleWiring.class).getClassLoader());
            bundle.uninstall();
            context.getBundle(0).adapt(FrameworkWiring.class).refreshBundles(null);
            assertFalse(isDescribed(context));
            await(() -> {
                System.gc();
                return loader.refersTo(null);
            });
        }

        // The key now belongs to a bundle that is absent.
        try (Session session = sessions.open()) {
            assertEquals("shm", route(session));
        }
    }

    @Test
    @Ranks(
            value = 1,
            jvmOptions = {"-XX:TieredStopAtLevel=1", "-Dbaton.unix.cots=50"})
    public void aMisspeltNameKeepsALateNetModOutAndStopsTheNextSession(BundleContext context) throws Exception {
        Session sessions = service(context, Session.class);
        try (Session session = sessions.open()) {
            context.installBundle(BUNDLE).start();
            await(() -> service(context, Transports.class).describe().containsKey("unix"));
            assertFalse(session.transports().available().contains("unix"));
        }
        assertTrue(refusal(sessions).contains("baton.unix.cots; the nearest is baton.unix.cost"));

        System.clearProperty("baton.unix.cots");
        assertEquals("", refusal(sessions));

        // A running core refuses a bad update, so it is restarted with the configuration in place.
        Bundle core =
                FrameworkUtil.getBundle(service(context, DeviceProvider.class).getClass());
        core.stop();
        configure(context, Map.of("unix.csot", "50"));
        core.start();
        String refusal = refusal(service(context, Session.class));
        assertTrue(refusal.contains("unix.csot; the nearest is baton.unix.cost"), refusal);
    }

    private static String refusal(Session sessions) {
        try {
            sessions.open().close();
            return "";
        } catch (MPIException e) {
            return e.getMessage();
        }
    }

    private static String route(Session session) {
        session.world().barrier();
        String route = session.transports().routeTo(1 - session.world().getRank());
        session.world().barrier();
        return route;
    }

    private static boolean isDescribed(BundleContext context) throws Exception {
        String filter = "(" + MetaTypeProvider.METATYPE_PID + "=" + DeviceProvider.PID + ")";
        await(() ->
                !context.getServiceReferences(MetaTypeProvider.class, filter).isEmpty());
        MetaTypeProvider provider = context.getService(context.getServiceReferences(MetaTypeProvider.class, filter)
                .iterator()
                .next());
        return Arrays.stream(provider.getObjectClassDefinition(DeviceProvider.PID, null)
                        .getAttributeDefinitions(ObjectClassDefinition.ALL))
                .anyMatch(attribute -> attribute.getID().equals("unix.cost")
                        && attribute.validate("50").isEmpty()
                        && !attribute.validate("low").isEmpty());
    }

    private static void configure(BundleContext context, Map<String, String> values) throws Exception {
        service(context, ConfigurationAdmin.class)
                .getConfiguration(DeviceProvider.PID, "?")
                .update(FrameworkUtil.asDictionary(values));
    }

    private static <T> T service(BundleContext context, Class<T> type) throws Exception {
        await(() -> context.getServiceReference(type) != null);
        return context.getService(context.getServiceReference(type));
    }

    private static void await(Callable<Boolean> condition) throws Exception {
        long deadlineNs = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
        while (!condition.call()) {
            assertTrue(System.nanoTime() - deadlineNs < 0, "timed out");
            Thread.sleep(10);
        }
    }
}
