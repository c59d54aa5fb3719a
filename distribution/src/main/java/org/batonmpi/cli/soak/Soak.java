package org.batonmpi.cli.soak;

import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import mpi.Intracomm;
import mpi.MPI;
import org.batonmpi.Baton;
import org.batonmpi.spi.device.Snapshot;

/** One rank of {@code baton soak}. */
public final class Soak {
    private static final int LARGEST_WORDS = 1 << 17;
    private static final Duration PAUSE = Duration.ofMillis(50);
    private static final Duration ROUND_LIMIT = Duration.ofMinutes(2);
    private static final Duration REPORT_INTERVAL = Duration.ofMinutes(1);
    /** Longer than idle threads and closed connections linger. */
    private static final Duration REST = Duration.ofMillis(2500);

    /** Enough for every buffer of the traffic to be made, and mapped by its peer. */
    private static final int CALM_ROUNDS = 30;

    private static final int MAX_RESTS = 6;
    private static final int MAX_ROUNDS_TO_COVER = 2000;
    /** The first reading is taken after this fraction of the time. */
    private static final int WARM_UP_DIVISOR = 5;

    private final Intracomm world = MPI.COMM_WORLD;
    private final long startNs = System.nanoTime();
    private final MixedTraffic traffic;
    private final FaultInjector faults;
    private volatile long aliveNs = startNs;
    private long reports;
    private long rounds;

    private Soak(long seed) {
        traffic = new MixedTraffic(seed, LARGEST_WORDS);
        faults = new FaultInjector(seed);
    }

    /** Runs one rank. The last two arguments are the seed and the time in nanoseconds. */
    public static void main(String[] args) throws InterruptedException {
        MPI.Init(args);
        long seed = Long.parseLong(args[args.length - 2]);
        Soak soak = new Soak(seed);
        soak.say("Soaking %d ranks with seed %d.", soak.world.getSize(), seed);
        Thread.ofPlatform().daemon().name("soak-watchdog").start(soak::watch);
        boolean flat = soak.run(Long.parseLong(args[args.length - 1]));
        MPI.Finalize();
        if (!flat) {
            System.exit(1);
        }
    }

    private boolean run(long durationNs) throws InterruptedException {
        for (; rounds < CALM_ROUNDS; rounds++) {
            traffic.round(() -> {});
        }
        runUntil(durationNs / WARM_UP_DIVISOR);
        visitEveryNetmod();
        long[] before = read();
        runUntil(durationNs);
        visitEveryNetmod();
        long[] after = read();
        for (int rests = 1; rests < MAX_RESTS && !grown(before, after).isEmpty(); rests++) {
            after = read();
        }
        report(before, after);
        return world.getRank() != 0 || grown(before, after).isEmpty();
    }

    /** Goes on until the time has passed, and every netmod has met every kind of fault since the call. */
    private void runUntil(long elapsedNs) throws InterruptedException {
        long[] earlier = faults.tally();
        for (int overtime = 0; overtime < MAX_ROUNDS_TO_COVER; ) {
            traffic.round(faults::inject);
            rounds++;
            long[] now = {System.nanoTime() - startNs};
            world.bcast(now, 1, MPI.LONG, 0);
            long[] tally = faults.tally();
            aliveNs = System.nanoTime();
            if (now[0] / REPORT_INTERVAL.toNanos() > reports) {
                reports = now[0] / REPORT_INTERVAL.toNanos();
                say(
                        "%4d min: %,d rounds, %,d faults",
                        reports, rounds, Arrays.stream(tally).sum());
            }
            if (now[0] < elapsedNs) {
                Thread.sleep(PAUSE);
            } else if (IntStream.range(0, tally.length).allMatch(i -> tally[i] > earlier[i])) {
                return;
            } else {
                overtime++;
            }
        }
        throw new IllegalStateException("some netmod cannot be used here: see 'baton info'");
    }

    /** Leaves every endpoint open and every route on one netmod, so that two readings can be compared. */
    private void visitEveryNetmod() {
        for (String netmod : FaultInjector.NETMODS.reversed()) {
            for (int turn = 0; turn < world.getSize(); turn++) {
                if (turn == world.getRank()) {
                    useUndisturbed(netmod);
                }
                world.barrier();
            }
        }
    }

    /** A pair that is still recovering from the last fault may supersede the first request. */
    private static void useUndisturbed(String netmod) {
        if (!FaultInjector.tryUse(netmod)) {
            Baton.transports().use(netmod);
        }
    }

    /** Returns every rank's gauges, one rank after another. */
    private long[] read() throws InterruptedException {
        System.gc();
        Thread.sleep(REST);
        long[] mine = LeakGauge.readAll();
        long[] all = new long[mine.length * world.getSize()];
        world.allGather(mine, mine.length, MPI.LONG, all, mine.length, MPI.LONG);
        aliveNs = System.nanoTime();
        return all;
    }

    private static List<String> grown(long[] before, long[] after) {
        LeakGauge[] gauges = LeakGauge.values();
        return IntStream.range(0, before.length)
                .filter(i -> after[i] - before[i] > gauges[i % gauges.length].slack)
                .mapToObj(i -> gauges[i % gauges.length].label + " of rank " + i / gauges.length)
                .toList();
    }

    private void report(long[] before, long[] after) {
        long[] tally = faults.tally();
        say("%n%-10s %9s %9s %9s", "netmod", "swaps to", "updates", "breaks");
        for (String netmod : FaultInjector.NETMODS) {
            int first = FaultInjector.index(netmod, FaultInjector.Fault.SWAP);
            say("%-10s %,9d %,9d %,9d", netmod, tally[first], tally[first + 1], tally[first + 2]);
        }
        say("%n%-20s %10s %10s %10s   (the rank where it grew most)", "", "warm", "at the end", "may grow");
        int gauges = LeakGauge.values().length;
        for (LeakGauge gauge : LeakGauge.values()) {
            int worst = IntStream.iterate(gauge.ordinal(), i -> i < before.length, i -> i + gauges)
                    .boxed()
                    .max(Comparator.comparingLong(i -> after[i] - before[i]))
                    .orElseThrow();
            say("%-20s %,10d %,10d %,10d", gauge.label, before[worst], after[worst], gauge.slack);
        }
        long[] sums = {
            traffic.messages(),
            traffic.bytes(),
            ThisRank.total(Snapshot.Route::swaps),
            ThisRank.total(Snapshot.Route::failovers),
            ThisRank.total(Snapshot.Route::retransmissions),
            ThisRank.counter("lmt.restarts"),
            ThisRank.counter("offload.matched")
        };
        world.allReduce(sums, sums.length, MPI.LONG, MPI.SUM);
        say(
                "%nThe ranks counted %,d swaps, %,d failovers, %,d packets sent again and %,d transfers restarted.",
                sums[2], sums[3], sums[4], sums[5]);
        if (sums[6] > 0) {
            say("Netmods matched %,d messages with lent receives.", sums[6]);
        }
        say(
                "Verified: %,d messages (%,d MiB) in %,d rounds arrived once, intact and in order.",
                sums[0], sums[1] >> 20, rounds);
        List<String> grown = grown(before, after);
        say("%s", grown.isEmpty() ? "Flat: nothing leaked." : "LEAKED: " + String.join("; ", grown) + ".");
    }

    /** Ends a job that has hung, once every rank has had time to say what it waits for. */
    private void watch() {
        while (System.nanoTime() - aliveNs < ROUND_LIMIT.toNanos()) {
            LockSupport.parkNanos(REST.toNanos());
        }
        System.err.println("STUCK for " + ROUND_LIMIT.toSeconds() + " s: " + ThisRank.snapshot());
        LockSupport.parkNanos(2 * REST.toNanos());
        world.abort(1);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void say(String format, Object... values) {
        if (world.getRank() == 0) {
            System.out.println(String.format(Locale.ROOT, format, values));
        }
    }
}
