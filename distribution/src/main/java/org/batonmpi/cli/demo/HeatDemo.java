package org.batonmpi.cli.demo;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import org.batonmpi.Baton;
import org.batonmpi.Transports;
import org.jspecify.annotations.Nullable;

/** Solves 2-D heat diffusion by halo exchange, on each netmod in turn, and compares the result with a serial run. */
public final class HeatDemo {
    private final Intracomm world = MPI.COMM_WORLD;
    private final Transports transports = Baton.transports();
    private final int rank = world.getRank();
    private final int size = world.getSize();
    private final Plate plate = new Plate(firstRow(rank), firstRow(rank + 1));
    private int stepsDone;

    private record Swap(long tookNs, @Nullable String refusal) {}

    private HeatDemo() {}

    /** Runs one rank. The last argument is the number of steps on each netmod. */
    public static void main(String[] args) {
        MPI.Init(args);
        boolean right = new HeatDemo().run(Integer.parseInt(args[args.length - 1]));
        MPI.Finalize();
        if (!right) {
            System.exit(1);
        }
    }

    private int firstRow(int owner) {
        return owner * Plate.SIZE / size;
    }

    private boolean run(int steps) {
        say(
                "Heat diffusion on a %d x %d plate, on %d ranks. Each swap happens with halos in flight.",
                Plate.SIZE, Plate.SIZE, size);
        List<String> netmods = transports.available();
        int total = steps * (netmods.size() + 1);
        advance(steps);
        say("%nWarmed up on %s.%n", transports.routeTo((rank + 1) % size));
        say("%8s  %-10s %12s %12s %12s", "progress", "netmod", "swap took", "longest gap", "steps/s");
        for (String netmod : netmods) {
            advanceWhileMoving(netmod, steps, total);
        }
        return verify();
    }

    /** Another thread asks for the netmod, as an operator would, while this one goes on and times its steps. */
    private void advanceWhileMoving(String netmod, int steps, int total) {
        long startNs = System.nanoTime();
        CompletableFuture<Swap> swap = CompletableFuture.supplyAsync(() -> tryUse(netmod), HeatDemo::startThread);
        long gapNs = 0;
        long lastNs = startNs;
        for (int i = 0; i < steps; i++) {
            advance(1);
            long nowNs = System.nanoTime();
            gapNs = Math.max(gapNs, nowNs - lastNs);
            lastNs = nowNs;
        }
        Swap done = swap.join();
        double[] worst = {done.tookNs() / 1e6, gapNs / 1e6, (lastNs - startNs) / 1e9};
        String route = transports.routeTo((rank + 1) % size);
        world.allReduce(worst, worst.length, MPI.DOUBLE, MPI.MAX);
        long percent = 100L * stepsDone / total;
        if (done.refusal() == null) {
            say("%7d%%  %-10s %9.1f ms %9.1f ms %,12.0f", percent, route, worst[0], worst[1], steps / worst[2]);
        } else {
            say("%7d%%  %-10s not used: %s", percent, netmod, done.refusal());
        }
    }

    private static void startThread(Runnable task) {
        new Thread(task, "swap").start();
    }

    private Swap tryUse(String netmod) {
        long startNs = System.nanoTime();
        try {
            transports.use(netmod);
            return new Swap(System.nanoTime() - startNs, null);
        } catch (MPIException e) {
            return new Swap(0, String.valueOf(e.getMessage()));
        }
    }

    private void advance(int steps) {
        for (int i = 0; i < steps; i++) {
            Request.waitAll(startHalos());
            plate.step();
            stepsDone++;
        }
    }

    private Request[] startHalos() {
        int above = rank == 0 ? MPI.PROC_NULL : rank - 1;
        int below = rank == size - 1 ? MPI.PROC_NULL : rank + 1;
        return new Request[] {
            world.iRecv(plate.row(0), Plate.SIZE, MPI.DOUBLE, above, 0),
            world.iRecv(plate.row(plate.rows() + 1), Plate.SIZE, MPI.DOUBLE, below, 0),
            world.iSend(plate.row(1), Plate.SIZE, MPI.DOUBLE, above, 0),
            world.iSend(plate.row(plate.rows()), Plate.SIZE, MPI.DOUBLE, below, 0)
        };
    }

    private boolean verify() {
        int[] counts = new int[size];
        int[] starts = new int[size];
        for (int owner = 0; owner < size; owner++) {
            starts[owner] = firstRow(owner) * Plate.SIZE;
            counts[owner] = firstRow(owner + 1) * Plate.SIZE - starts[owner];
        }
        double[] whole = new double[Plate.SIZE * Plate.SIZE];
        world.gatherv(plate.cells(), counts[rank], MPI.DOUBLE, whole, counts, starts, MPI.DOUBLE, 0);
        if (rank != 0) {
            return true;
        }
        Plate serial = new Plate(0, Plate.SIZE);
        for (int i = 0; i < stepsDone; i++) {
            serial.step();
        }
        int differs = Arrays.mismatch(whole, serial.cells());
        if (differs < 0) {
            say("%nVerified: after %,d steps all %,d cells match a serial run, bit for bit.", stepsDone, whole.length);
        } else {
            say("%nWRONG: row %d, column %d differs from a serial run.", differs / Plate.SIZE, differs % Plate.SIZE);
        }
        return differs < 0;
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void say(String format, Object... values) {
        if (rank == 0) {
            System.out.println(String.format(Locale.ROOT, format, values));
        }
    }
}
