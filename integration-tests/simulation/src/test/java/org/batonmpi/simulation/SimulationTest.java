package org.batonmpi.simulation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.batonmpi.core.device.Engine;
import org.junit.jupiter.api.Test;

/**
 * Runs the real {@link Engine} and rportals under a seeded clock, scheduler and network. {@code -Dsimulation.seeds=N}
 * and {@code -Dsimulation.first=SEED} choose the runs.
 */
class SimulationTest {
    @Test
    void randomProgramsKeepMpisRulesThroughFaults() {
        long first = Long.getLong("simulation.first", 0);
        int seeds = Integer.getInteger("simulation.seeds", 3000);
        Map<String, Long> seen = new TreeMap<>();
        for (long seed = first; seed < first + seeds; seed++) {
            try {
                new Simulation(seed, seen).run();
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("replay with -Dsimulation.first=" + seed + " -Dsimulation.seeds=1: " + e, e);
            }
        }
        System.out.println(seeds + " seeds: " + seen);
        if (seeds >= 1000) {
            for (String fault : List.of(
                    "swaps",
                    "failovers",
                    "retransmissions",
                    "deaths",
                    "full heaps",
                    "calls refused for a full heap",
                    "direct memory exhausted",
                    "netmods out of memory",
                    "failed engines",
                    "replay.refusals",
                    "rma epochs",
                    "fences",
                    "black holes",
                    "credit.stops",
                    "lmt.restarts",
                    "lmt.netmod.bytes",
                    "lmt.direct.bytes",
                    "portals4.portals.disabled",
                    "offload.matched",
                    "offload.withdrawn",
                    "offload.recalled",
                    "offload.races",
                    "any-source receives filled by a card",
                    "cancelled sends",
                    "truncations")) {
                assertTrue(seen.getOrDefault(fault, 0L) > 0, "no run had any " + fault);
            }
        }
    }

    @Test
    void aSeedReplaysExactly() {
        for (long seed = 0; seed < 100; seed++) {
            Map<String, Long> once = new TreeMap<>();
            Map<String, Long> again = new TreeMap<>();
            new Simulation(seed, once).run();
            new Simulation(seed, again).run();
            assertEquals(once, again, "seed " + seed);
        }
    }
}
