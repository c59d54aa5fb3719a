package org.batonmpi.simulation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;

/** One run: some ranks, their programs, the network between them, and everything that goes wrong. */
final class Simulation {
    private static final long PATIENCE_NS = 30_000_000_000L;

    private record ScheduledEvent(long dueNs, long order, Runnable action) {}

    final SplittableRandom random;
    final List<SimulatedRank> ranks = new ArrayList<>();
    final List<SimulatedLink> links = new ArrayList<>();
    final MatchingModel model;
    final Settings settings;
    /** Whether the run sends enough to exhaust credit. */
    final boolean floods;

    /** Whether the run is calm, and posts its receives early, so that many are lent. */
    final boolean lends;

    long nowNs;
    long steps;
    boolean healed;

    private final Map<String, Long> seen;
    private final PriorityQueue<ScheduledEvent> events = new PriorityQueue<>(
            Comparator.comparingLong(ScheduledEvent::dueNs).thenComparingLong(ScheduledEvent::order));
    private final int faultEvery;
    private final boolean mortal;
    private long scheduled;
    private RandomRma oneSided;
    private SimulatedRank victim;

    Simulation(long seed, Map<String, Long> seen) {
        this.seen = seen;
        random = new SplittableRandom(seed);
        model = new MatchingModel(this);
        floods = oneIn(25);
        mortal = oneIn(8);
        lends = !floods && oneIn(4);
        faultEvery = (lends ? 32 : 4) << random.nextInt(6);
        settings = Settings.defaults()
                .with(Setting.LINK_TIMEOUT, "400ms")
                .with(Setting.OFFLOAD, lends || oneIn(2) ? "on" : "auto")
                .with(Setting.NETMOD, !lends ? "auto" : oneIn(2) ? "rdma" : "portals4")
                .with(Setting.ROUTE_TIMEOUT, "1h")
                .with(Setting.UNEXPECTED_BUDGET, floods ? "64k" : "1g");
        int size = floods ? 2 : random.nextInt(2, 6);
        for (int rank = 0; rank < size; rank++) {
            ranks.add(new SimulatedRank(this, rank));
        }
    }

    boolean hasWindow() {
        return oneSided != null;
    }

    boolean oneIn(int odds) {
        return random.nextInt(odds) == 0;
    }

    <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    void count(String what, long amount) {
        seen.merge(what, amount, Long::sum);
    }

    void after(long maxDelayNs, Runnable action) {
        events.add(new ScheduledEvent(nowNs + random.nextLong(maxDelayNs), scheduled++, action));
    }

    List<SimulatedRank> living() {
        return ranks.stream().filter(rank -> !rank.dead).toList();
    }

    void run() {
        oneSided = !mortal && oneIn(10) ? new RandomRma(this) : null;
        int calls = random.nextInt(5, 120);
        if (lends) {
            connectEveryPair();
        }
        while (calls > 0) {
            if (oneIn(3)) {
                any(living()).call();
                calls--;
            }
            if (oneIn(faultEvery)) {
                SimulatedRank rank = any(living());
                rank.guard(() -> injectFault(rank));
            }
            step();
        }
        healed = true;
        living().forEach(SimulatedRank::startEveryNetmod);
        settle(() -> living().stream().anyMatch(rank -> rank.memory.isFull()) ? "a full heap" : null);
        settle(() -> living().stream().allMatch(SimulatedRank::isMoved) ? model.overdue() : "a swap");
        living().forEach(rank -> rank.program.cancelUnmatched());
        settle(() -> {
            living().forEach(rank -> rank.program.receiveWhatIsLeft());
            return model.unfinished();
        });
        model.check();
        if (oneSided != null) {
            settle(() -> oneSided.hasEnded() ? null : "the window");
            oneSided.check();
        }
        living().forEach(SimulatedRank::countWhatHappened);
        close();
        count("steps", steps);
    }

    /** Pairs that have no netmod in common go on trying. */
    private void connectEveryPair() {
        for (SimulatedRank rank : ranks) {
            ranks.forEach(other -> rank.engine.connect(rank.engine.peer(other.id)));
        }
        for (int i = 0; i < 150; i++) {
            step();
        }
    }

    private void injectFault(SimulatedRank rank) {
        switch (random.nextInt(11)) {
            case 10 -> rank.memory.fill();
            case 0, 1, 2, 3 -> rank.swap();
            case 4, 5 -> rank.stopOrStartNetmod();
            case 6, 7, 8 -> {
                if (!links.isEmpty()) {
                    any(links).sabotage();
                }
            }
            default -> {
                if (mortal && victim == null && oneIn(2)) {
                    victim = rank;
                    if (oneIn(2)) {
                        rank.die();
                    } else {
                        rank.memory.failSoon();
                    }
                } else {
                    rank.pausedUntilNs = nowNs + random.nextLong(oneIn(8) ? 800_000_000 : 20_000_000);
                }
            }
        }
    }

    /** Closes the sessions, as a job does after its last barrier; a rank leaves as soon as it has closed. */
    private void close() {
        List<Operation> flushes =
                living().stream().map(rank -> rank.engine.flush(() -> {})).toList();
        settle(() -> flushes.stream().allMatch(Operations::isDone) ? null : "the flush");
        living().forEach(rank -> after(5_000_000, rank::close));
        if (oneIn(3) && !links.isEmpty()) {
            after(8_000_000, any(links)::sabotage);
        }
        settle(() -> living().isEmpty() && events.isEmpty() ? null : "the close protocol");
        assertEquals(List.of(), links, "connections left open");
    }

    /** Runs until nothing is outstanding. */
    private void settle(Supplier<Object> outstanding) {
        long deadline = nowNs + PATIENCE_NS;
        for (int round = 0; outstanding.get() != null; round++) {
            assertTrue(nowNs < deadline, () -> outstanding.get() + " never finished " + living());
            for (int i = 0; i < 10; i++) {
                step();
            }
            // A run that is waiting for a timer need not crawl there.
            nowNs += round > 40 ? 5_000_000 : 0;
        }
    }

    private void step() {
        steps++;
        nowNs += random.nextLong(200_000);
        while (!events.isEmpty() && events.peek().dueNs() <= nowNs) {
            events.poll().action().run();
        }
        for (int i = 0; i < links.size(); i++) {
            links.get(i).carry();
        }
        if (oneSided != null) {
            oneSided.step();
        }
        for (SimulatedRank rank : ranks) {
            if (oneIn(2)) {
                rank.step();
            }
        }
    }
}
