package org.batonmpi.netmod.portals4.rportals;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.batonmpi.provider.portals.EventQueue;
import org.batonmpi.provider.portals.NetworkInterface;
import org.batonmpi.provider.portals.PortalsEvent;

/** Gives out a queue's events late and in any order, as Portals may. */
final class ShuffledQueue implements EventQueue {
    private final EventQueue queue;
    private final SplittableRandom random;
    private final List<PortalsEvent> held = new ArrayList<>();

    private ShuffledQueue(EventQueue queue, SplittableRandom random) {
        this.queue = queue;
        this.random = random;
    }

    /** Returns the interface with those of its queues shuffled that are too large to fill: rportals' own. */
    static NetworkInterface around(NetworkInterface network, SplittableRandom random) {
        Class<?>[] types = {NetworkInterface.class};
        return (NetworkInterface) Proxy.newProxyInstance(types[0].getClassLoader(), types, (_, method, args) -> {
            if (args != null && args[0] instanceof ShuffledQueue shuffled) {
                args[0] = shuffled.queue;
            }
            Object result = method.invoke(network, args);
            return result instanceof EventQueue queue && (int) args[0] >= RPortals.QUEUE_EVENTS
                    ? new ShuffledQueue(queue, random)
                    : result;
        });
    }

    @Override
    public PortalsEvent get() {
        for (PortalsEvent event = queue.get(); event != null; event = queue.get()) {
            PortalsEvent copy = new PortalsEvent();
            copy.set(event.kind(), event.failure(), event.userPointer);
            copy.matchBits = event.matchBits;
            copy.headerData = event.headerData;
            copy.manipulatedLength = event.manipulatedLength;
            held.add(copy);
        }
        return held.isEmpty() || random.nextInt(8) == 0 ? null : held.remove(random.nextInt(held.size()));
    }

    @Override
    public boolean hasDropped() {
        return queue.hasDropped();
    }
}
