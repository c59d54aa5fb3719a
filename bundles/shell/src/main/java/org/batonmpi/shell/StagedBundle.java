package org.batonmpi.shell;

import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.SettingCatalog;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.Snapshot;
import org.batonmpi.spi.netmod.NetModInfo;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.hooks.bundle.CollisionHook;
import org.osgi.framework.wiring.FrameworkWiring;

/**
 * One rank's part in adding or upgrading a netmod. The new bundle is installed beside the old one, which is only
 * stopped until every rank has succeeded: so undoing needs no copy of the old jar, and cannot fail for want of one.
 */
final class StagedBundle {
    private static final Duration REGISTRATION_LIMIT = Duration.ofSeconds(2);
    private static final Duration RECHECK = Duration.ofMillis(20);

    private final BundleContext context;
    private final Device device;
    private final Bundle incoming;
    private final List<Bundle> replaced;
    private final List<Bundle> stopped = new ArrayList<>();
    private final Map<ProcessId, String> routesBefore;
    private final String preferredBefore;

    /** Installs the jar without starting it. Traffic is not disturbed yet. */
    StagedBundle(BundleContext context, Device device, byte[] jar) throws BundleException {
        this.context = context;
        this.device = device;
        routesBefore = routes();
        preferredBefore = device.routes().preferred();
        // A rebuilt netmod often has the same version as the one that it replaces.
        CollisionHook allowTwins = (operation, installer, collisions) ->
                collisions.removeIf(other -> installer.equals(context.getBundle()));
        ServiceRegistration<CollisionHook> hook = context.registerService(CollisionHook.class, allowTwins, null);
        try {
            incoming = context.installBundle("baton-ctl:" + UUID.randomUUID(), new ByteArrayInputStream(jar));
        } finally {
            hook.unregister();
        }
        replaced = Stream.of(context.getBundles())
                .filter(bundle -> !bundle.equals(incoming)
                        && Objects.equals(bundle.getSymbolicName(), incoming.getSymbolicName()))
                .toList();
    }

    /** Throws unless the bundle is a netmod's that the job's settings suit, so that nothing is stopped by mistake. */
    String checkedName() throws BundleException {
        if (incoming.getSymbolicName() == null) {
            throw new BundleException("the jar is not an OSGi bundle: it has no Bundle-SymbolicName");
        }
        Set<Bundle> netmods = new HashSet<>();
        NetModServices.forEach(context, (netmod, bundle) -> netmods.add(bundle));
        for (Bundle old : replaced) {
            if (old.getRegisteredServices() != null && !netmods.contains(old)) {
                throw new BundleException(
                        old.getSymbolicName() + " is not a netmod, so it cannot be replaced in a running job");
            }
        }
        if (!framework().resolveBundles(List.of(incoming))) {
            // Only the attempt to start says what is missing.
            incoming.start(Bundle.START_TRANSIENT);
        }
        SettingCatalog.checkBundle(device.settings(), incoming, context);
        return incoming.getSymbolicName() + " " + incoming.getVersion();
    }

    /** Stops the old bundle, which drains it, and starts the new one. Throws unless that gives a usable netmod. */
    void start() throws BundleException, InterruptedException {
        for (Bundle old : replaced) {
            if (old.getState() == Bundle.ACTIVE) {
                stopped.add(old);
                old.stop(Bundle.STOP_TRANSIENT);
            }
        }
        incoming.start();
        List<NetModInfo> offered = new ArrayList<>();
        for (long deadline = System.nanoTime() + REGISTRATION_LIMIT.toNanos(); offered.isEmpty(); ) {
            if (System.nanoTime() > deadline) {
                throw new BundleException(incoming.getSymbolicName() + " started but gave no NetMod service");
            }
            Thread.sleep(RECHECK);
            NetModServices.forEach(context, (netmod, bundle) -> {
                if (incoming.equals(bundle)) {
                    offered.add(netmod.describe(device.settings()));
                }
            });
        }
        for (NetModInfo info : offered) {
            if (!info.available()) {
                throw new BundleException(
                        incoming.getSymbolicName() + " is unavailable: " + String.join("; ", info.notes()));
            }
        }
    }

    /** Brings back the routes that left the stopped netmod, if this rank has asked for a netmod or not, as given. */
    void restoreRoutes(boolean ifAsked) {
        boolean asked = !preferredBefore.equals(Setting.NETMOD.defaultValue());
        if (asked == ifAsked && !routes().entrySet().containsAll(routesBefore.entrySet())) {
            device.routes().use(preferredBefore);
        }
    }

    void commit() throws BundleException {
        remove(replaced);
    }

    /** Removes the new bundle and starts the old one again. Calling it twice does no harm. */
    void undo() throws BundleException {
        if (incoming.getState() != Bundle.UNINSTALLED) {
            remove(List.of(incoming));
        }
        for (Bundle old : stopped) {
            old.start(Bundle.START_TRANSIENT);
        }
    }

    private void remove(List<Bundle> bundles) throws BundleException {
        for (Bundle bundle : bundles) {
            bundle.uninstall();
        }
    }

    private Map<ProcessId, String> routes() {
        return device.snapshot().routes().stream()
                .filter(route -> !route.netmod().equals("none"))
                .collect(Collectors.toMap(Snapshot.Route::peer, Snapshot.Route::netmod));
    }

    private FrameworkWiring framework() {
        return context.getBundle(0).adapt(FrameworkWiring.class);
    }
}
