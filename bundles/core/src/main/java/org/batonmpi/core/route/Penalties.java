package org.batonmpi.core.route;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Sets a netmod aside for one pair, for longer each time, if it keeps breaking. Its first break costs it nothing. */
final class Penalties {
    private static final long MEMORY_NS = 30_000_000_000L;
    private static final long FIRST_NS = 250_000_000;
    private static final int MAX_DOUBLINGS = 7;

    private record Penalty(int breaks, long untilNs) {}

    private final Map<String, Penalty> byNetmod = new HashMap<>();

    /** Counts a break, and returns until when the netmod is set aside. */
    long onBroken(String netmod, long nowNs) {
        Penalty last = byNetmod.get(netmod);
        int breaks = last != null && nowNs - last.untilNs() < MEMORY_NS ? last.breaks() + 1 : 0;
        long untilNs = breaks == 0 ? nowNs : nowNs + (FIRST_NS << Math.min(breaks - 1, MAX_DOUBLINGS));
        byNetmod.put(netmod, new Penalty(breaks, untilNs));
        return untilNs;
    }

    void pardon(String netmod) {
        byNetmod.remove(netmod);
    }

    /** Returns the netmods that are set aside now. */
    Set<String> setAside(long nowNs) {
        Set<String> names = new HashSet<>();
        for (Map.Entry<String, Penalty> entry : byNetmod.entrySet()) {
            if (nowNs < entry.getValue().untilNs()) {
                names.add(entry.getKey());
            }
        }
        return names;
    }

    /** Returns when the next of them comes back, or {@link Long#MAX_VALUE}. */
    long nextPardonNs(long nowNs) {
        long nextNs = Long.MAX_VALUE;
        for (Penalty penalty : byNetmod.values()) {
            nextNs = nowNs < penalty.untilNs() ? Math.min(nextNs, penalty.untilNs()) : nextNs;
        }
        return nextNs;
    }
}
