package org.batonmpi.core.route;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.batonmpi.core.path.Path;
import org.batonmpi.core.path.Transport;
import org.batonmpi.spi.netmod.NetMod;
import org.jspecify.annotations.Nullable;

/** An order of netmods for one pair: the one that a user wants, then the others by cost, then those set aside. */
public final class Ranking {
    private final List<Transport> transports;
    private final String preferred;
    private final Set<String> setAside;

    Ranking(List<Transport> transports, String preferred, Set<String> setAside) {
        this.transports = List.copyOf(transports);
        this.preferred = preferred;
        this.setAside = setAside;
    }

    /** Returns the netmods that may reach the peer, best first. */
    public List<Transport> candidates(boolean sameHost) {
        List<Transport> ordered = new ArrayList<>();
        for (Transport transport : transports) {
            int place = 0;
            while (place < ordered.size() && rank(ordered.get(place), sameHost) <= rank(transport, sameHost)) {
                place++;
            }
            if (transport.estimateCost(sameHost) != NetMod.UNREACHABLE) {
                ordered.add(place, transport);
            }
        }
        return ordered;
    }

    /** Returns the netmods that come before a path's. */
    List<Transport> betterThan(Path path) {
        List<Transport> ordered = candidates(path.isOnThisHost());
        return ordered.subList(0, Math.max(0, ordered.indexOf(path.transport())));
    }

    /** Returns the answering side's choice among the netmods offered, if it has any of them. */
    public @Nullable Transport choose(List<String> offered, ConnectAttempt.Request request) {
        Transport chosen = null;
        for (String name : offered) {
            // A user's wish comes first, the caller's before this side's; after that, the caller's order holds.
            boolean wished = name.equals(preferred)
                    && !setAside.contains(name)
                    && request.intent() == ConnectAttempt.Intent.CONTACT;
            for (Transport transport : transports) {
                if (transport.name().equals(name)
                        && (chosen == null || (wished && !chosen.name().equals(request.preferred())))) {
                    chosen = transport;
                }
            }
        }
        return chosen;
    }

    long rank(Transport transport, boolean sameHost) {
        return rank(transport, transport.estimateCost(sameHost));
    }

    /** Returns a netmod's place, the lowest first, if it has this cost. */
    public long rank(Transport transport, int cost) {
        String name = transport.name();
        return setAside.contains(name) ? (1L << 32) + cost : name.equals(preferred) ? -1 : cost;
    }
}
