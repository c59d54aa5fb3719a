package org.batonmpi.core.device;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.concurrent.locks.ReentrantLock;
import org.batonmpi.core.path.Transport;
import org.batonmpi.core.route.Router;
import org.batonmpi.core.vc.VirtualConnection;
import org.batonmpi.spi.Spelling;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Peer;
import org.batonmpi.spi.device.Routes;

/** The user's view of the router. */
public final class EngineRoutes implements Routes {
    private final Engine engine;
    private final Router router;
    private final EngineDevice device;
    private final ReentrantLock switching = new ReentrantLock();

    /** Wraps an engine, and the device through which to wait for it. */
    public EngineRoutes(Engine engine, EngineDevice device) {
        this.engine = engine;
        this.device = device;
        router = engine.parts().router();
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
        return engine.progress()
                .unconditionally(() -> router.transports().stream()
                        .map(Transport::name)
                        .distinct()
                        .sorted()
                        .toList());
    }

    @Override
    public String preferred() {
        return router.preferred();
    }

    @Override
    public void use(String netmod) {
        switching.lock();
        try {
            device.finish(engine.use(check(netmod, netmods())));
        } finally {
            switching.unlock();
        }
    }

    @Override
    public String routeTo(Peer peer) {
        device.finish(engine.connect(peer));
        return engine.progress()
                .locked(() -> ((VirtualConnection) peer).route().history().netmod());
    }
}
