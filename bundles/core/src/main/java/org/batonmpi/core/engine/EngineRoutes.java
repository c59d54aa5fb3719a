package org.batonmpi.core.engine;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.concurrent.locks.ReentrantLock;
import org.batonmpi.spi.Spelling;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Peer;
import org.batonmpi.spi.device.Routes;

/** The user's view of the router. */
public final class EngineRoutes implements Routes {
    private final Engine engine;
    private final EngineDevice device;
    private final ReentrantLock moving = new ReentrantLock();

    /** Wraps an engine, and the device through which to wait for it. */
    public EngineRoutes(Engine engine, EngineDevice device) {
        this.engine = engine;
        this.device = device;
    }

    /** Returns a netmod's name as the engine knows it, or throws with the choices. */
    public static String check(String typed, Collection<String> netmods) {
        String name = typed.strip().toLowerCase(Locale.ROOT);
        if (name.equals(Router.AUTO) || netmods.contains(name)) {
            return name;
        }
        String choices = netmods.isEmpty()
                ? "no netmod bundle is active"
                : "the choices are " + String.join(", ", new TreeSet<>(netmods)) + "; the nearest is "
                        + Spelling.nearest(name, netmods);
        throw new DeviceException(DeviceException.Kind.NO_ROUTE, "unknown netmod '" + typed + "': " + choices);
    }

    @Override
    public List<String> netmods() {
        return engine.locked(() -> engine.router.transports.stream()
                .map(Transport::name)
                .distinct()
                .sorted()
                .toList());
    }

    @Override
    public String preferred() {
        return engine.router.preferred;
    }

    @Override
    public void use(String netmod) {
        moving.lock();
        try {
            device.finish(engine.use(check(netmod, netmods())));
        } finally {
            moving.unlock();
        }
    }

    @Override
    public String routeTo(Peer peer) {
        device.finish(engine.connect(peer));
        return engine.locked(() -> ((Vc) peer).route.lastNetmod);
    }
}
