package org.batonmpi.cli.soak;

import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import org.batonmpi.Baton;
import org.osgi.framework.BundleException;

/** Chooses what goes wrong in each round, does this rank's part, and counts it. Every rank draws the same choices. */
final class FaultInjector {
    static final List<String> NETMODS = List.of("shm", "tcp", "portals4", "llc", "mxm");

    /** What can happen to a netmod. */
    enum Fault {
        SWAP,
        UPDATE,
        BREAK
    }

    private static final int KINDS = Fault.values().length;

    private final Intracomm world = MPI.COMM_WORLD;
    private final SplittableRandom random;
    private final Set<Integer> ports;
    private final long[] counts = new long[NETMODS.size() * KINDS];

    FaultInjector(long seed) {
        random = new SplittableRandom(seed);
        int[] all = new int[world.getSize()];
        world.allGather(new int[] {ThisRank.port()}, 1, MPI.INT, all, 1, MPI.INT);
        ports = IntStream.of(all).boxed().collect(Collectors.toSet());
    }

    /** Adds up, over all ranks, how often each kind has happened to each netmod. */
    long[] tally() {
        long[] total = counts.clone();
        world.allReduce(total, total.length, MPI.LONG, MPI.SUM);
        return total;
    }

    static int index(String netmod, Fault kind) {
        return NETMODS.indexOf(netmod) * KINDS + kind.ordinal();
    }

    /** Has one rank swap to a netmod and harm it; in every other round a second rank does the like meanwhile. */
    void inject() {
        for (int actors = random.nextInt(1, 3); actors > 0; actors--) {
            boolean mine = random.nextInt(world.getSize()) == world.getRank();
            String netmod = NETMODS.get(random.nextInt(NETMODS.size()));
            Fault kind = Fault.values()[random.nextInt(KINDS)];
            boolean reset = random.nextBoolean();
            if (mine && swapTo(netmod) && applyFault(netmod, kind, reset)) {
                counts[index(netmod, kind)]++;
            }
        }
    }

    /** Tells whether the netmod now carries a route of this rank. */
    private boolean swapTo(String netmod) {
        boolean wasThere = isInUse(netmod);
        boolean there = tryUse(netmod) && isInUse(netmod);
        counts[index(netmod, Fault.SWAP)] += there && !wasThere ? 1 : 0;
        return there;
    }

    /** Asks for a netmod, and returns false if another rank's fault or request got in the way. */
    static boolean tryUse(String netmod) {
        try {
            Baton.transports().use(netmod);
            return true;
        } catch (MPIException e) {
            if (!String.valueOf(e.getMessage()).contains("cannot use " + netmod)) {
                throw e;
            }
            return false;
        }
    }

    private static boolean isInUse(String netmod) {
        return ThisRank.total(route -> route.netmod().equals(netmod) ? 1 : 0) > 0;
    }

    private boolean applyFault(String netmod, Fault kind, boolean reset) {
        if (kind == Fault.UPDATE) {
            try {
                ThisRank.bundleOf(netmod).update();
            } catch (BundleException e) {
                throw new IllegalStateException("cannot update " + netmod, e);
            }
            return true;
        }
        return kind == Fault.BREAK && SocketBreaker.breakConnections(ports, reset) > 0;
    }
}
