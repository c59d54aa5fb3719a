package org.batonmpi.core;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.batonmpi.core.control.SessionHost;
import org.batonmpi.core.device.EngineRoutes;
import org.batonmpi.core.util.Log;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.DeviceProvider;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.process.ProcessManager;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** The core's component: collects the netmods, opens sessions, and registers the open one as a {@link Device}. */
@Component(service = DeviceProvider.class, immediate = true, configurationPid = DeviceProvider.PID)
public final class Core implements DeviceProvider {
    /** Short of the five seconds after which SCR stops waiting for a component. */
    private static final Duration SHUTDOWN_LIMIT = Duration.ofSeconds(3);

    private final BundleContext context;
    private final ProcessManager launcher;
    private final List<NetMod> netmods = new ArrayList<>();
    private volatile Map<String, Object> configuration;
    /** The session that netmods are given to. It is set before the session has met its peers. */
    private @Nullable CoreSession opening;

    private volatile @Nullable CoreSession current;
    private volatile @Nullable ServiceRegistration<Device> registration;

    /** Called by Declarative Services. */
    @Activate
    public Core(BundleContext context, Map<String, Object> configuration, @Reference ProcessManager launcher) {
        this.context = context;
        this.configuration = configuration;
        this.launcher = launcher;
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    synchronized void addNetMod(NetMod netmod) {
        netmods.add(netmod);
        if (opening != null && ConfiguredSettings.suit(netmod, opening.host().settings(), context)) {
            opening.host().add(netmod);
        }
    }

    /** Returns when the netmod's endpoint has closed. */
    void removeNetMod(NetMod netmod) {
        CoreSession session;
        synchronized (this) {
            netmods.remove(netmod);
            session = opening;
        }
        if (session != null && isShuttingDown()) {
            session.closeWithin(SHUTDOWN_LIMIT);
        } else if (session != null) {
            session.host().remove(netmod);
        }
    }

    private boolean isShuttingDown() {
        try {
            return context.getBundle(Constants.SYSTEM_BUNDLE_ID).getState() == Bundle.STOPPING;
        } catch (IllegalStateException e) {
            return true;
        }
    }

    /** Moves a running session to a newly configured netmod. Other settings apply from the next session. */
    @Modified
    void configure(Map<String, Object> changed) {
        try {
            String before = ConfiguredSettings.read(context, configuration).text(Setting.NETMOD);
            String after = ConfiguredSettings.readChecked(context, changed).text(Setting.NETMOD);
            configuration = changed;
            CoreSession session = current;
            if (session != null && !after.equals(before)) {
                session.routes().use(after);
            }
        } catch (DeviceException e) {
            Log.warn("the configuration of " + PID + " was not applied: " + e.getMessage());
        }
    }

    @Deactivate
    void deactivate() {
        CoreSession session;
        synchronized (this) {
            session = opening;
        }
        if (session != null) {
            session.closeWithin(SHUTDOWN_LIMIT);
        }
    }

    @Override
    public Device open() {
        CoreSession session = null;
        try {
            session = prepare(ConfiguredSettings.readChecked(context, configuration));
            session.join();
            current = session;
            registration = context.registerService(Device.class, session, null);
            return session;
        } catch (IOException | RuntimeException e) {
            if (session != null) {
                session.release();
            }
            throw e instanceof DeviceException known
                    ? known
                    : new DeviceException(DeviceException.Kind.OTHER, "cannot join the job: " + e.getMessage(), e);
        }
    }

    private synchronized CoreSession prepare(Settings settings) throws IOException {
        if (opening != null) {
            throw new DeviceException(DeviceException.Kind.OTHER, "a session is already open in this process");
        }
        List<String> names = new ArrayList<>();
        for (NetMod netmod : netmods) {
            names.add(netmod.name());
        }
        EngineRoutes.check(settings.text(Setting.NETMOD), names);
        SessionHost host = new SessionHost(launcher, launcher.nextSession(), settings);
        for (NetMod netmod : netmods) {
            host.add(netmod);
        }
        opening = new CoreSession(launcher, host, this::onClosing, this::onClosed);
        return opening;
    }

    private void onClosing() {
        current = null;
        ServiceRegistration<Device> registered = registration;
        registration = null;
        try {
            if (registered != null) {
                registered.unregister();
            }
        } catch (IllegalStateException e) {
            Log.debug("the framework had already unregistered the device");
        }
    }

    private synchronized void onClosed() {
        opening = null;
    }

    @Override
    public @Nullable Device current() {
        return current;
    }
}
