package org.example.tool;

import java.util.Locale;
import mpi.Intracomm;
import mpi.MPI;
import org.batonmpi.Session;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Computes pi together with the other ranks, once on each of two netmods, and then stops its container. */
@Component
public final class PiTool {
    private static final int STEPS = 1_000_000;

    /** Opening a session waits for the other ranks, so the work has a thread of its own. */
    @Activate
    public PiTool(@Reference Session session, BundleContext context) {
        Thread.ofPlatform().name("pi").start(() -> {
            try {
                compute(session, "shm");
                compute(session, "tcp");
            } finally {
                stop(context);
            }
        });
    }

    private static void compute(Session session, String netmod) {
        try (Session open = session.open()) {
            Intracomm world = open.world();
            open.transports().use(netmod);
            double[] pi = {share(world.getRank(), world.getSize())};
            world.allReduce(pi, 1, MPI.DOUBLE, MPI.SUM);
            String route = open.transports().routeTo((world.getRank() + 1) % world.getSize());
            System.out.printf(Locale.ROOT, "rank %d: pi is %.9f, by %s%n", world.getRank(), pi[0], route);
        }
    }

    private static double share(int rank, int size) {
        double sum = 0;
        for (int step = rank; step < STEPS; step += size) {
            double x = (step + 0.5) / STEPS;
            sum += 4 / (1 + x * x);
        }
        return sum / STEPS;
    }

    private static void stop(BundleContext context) {
        try {
            context.getBundle(Constants.SYSTEM_BUNDLE_ID).stop();
        } catch (BundleException e) {
            throw new IllegalStateException("cannot stop the container", e);
        }
    }
}
