package org.example.tool;

import java.util.Locale;
import mpi.Intracomm;
import mpi.MPI;
import org.batonmpi.Session;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Computes pi together with the other ranks, once on each of two netmods. */
@Component(service = Runnable.class, property = "main.thread=true")
public final class PiTool implements Runnable {
    private static final int STEPS = 1_000_000;

    private final Session session;

    /** Called by Declarative Services. */
    @Activate
    public PiTool(@Reference Session session) {
        this.session = session;
    }

    @Override
    public void run() {
        compute("shm");
        compute("tcp");
    }

    private void compute(String netmod) {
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
}
