package org.batonmpi.shell;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.batonmpi.link.control.Dialler;
import org.batonmpi.shell.report.RankReport;
import org.batonmpi.shell.wire.CtlConnection;
import org.batonmpi.shell.wire.CtlFrame;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.device.Device;

/** Calls the {@code ctl} service of the ranks of this job, this one included. */
final class RankClient {
    /** How long a rank may take to describe itself. */
    private static final Duration REPORT_LIMIT = Duration.ofSeconds(5);

    /** How long after this rank another may leave {@code MPI.Init}. Until then it refuses calls, as one that has gone does. */
    private static final Duration LATE_RANK = Duration.ofSeconds(5);

    private static final Duration RECHECK = Duration.ofMillis(50);

    private static final int AT_ONCE = 32;

    private final Device device;

    RankClient(Device device) {
        this.device = device;
    }

    /** Returns the one rank, or all for {@link CtlConnection#ALL_RANKS}. */
    List<Integer> chosen(int rank) {
        return rank == CtlConnection.ALL_RANKS
                ? IntStream.range(0, device.job().size()).boxed().toList()
                : List.of(checked(rank));
    }

    /** Returns where a rank answers, once it does. */
    String reach(int rank) throws IOException {
        call(rank).close();
        return addressOf(rank);
    }

    private String addressOf(int rank) throws IOException {
        return rank == device.job().rank()
                ? device.control().address()
                : device.control().addressOf(device.peer(checked(rank)));
    }

    CtlConnection call(int rank) throws IOException {
        String address = addressOf(rank);
        for (long deadline = System.nanoTime() + LATE_RANK.toNanos(); ; LockSupport.parkNanos(RECHECK.toNanos())) {
            try {
                return CtlConnection.dial(address, device.control().secret());
            } catch (Dialler.GoneException notYet) {
                if (System.nanoTime() > deadline) {
                    throw notYet;
                }
            }
        }
    }

    /** Returns how long a rank may take over a request that moves routes. */
    Duration changeLimit() {
        return device.settings().duration(Setting.ROUTE_TIMEOUT).plusSeconds(30);
    }

    /** Asks the ranks at about the same time. One that does not answer gets a report that says so. */
    List<RankReport> reports(List<Integer> ranks, boolean deep) {
        try (ExecutorService threads = Executors.newFixedThreadPool(
                AT_ONCE, Thread.ofPlatform().name("baton-ctl-ask").daemon().factory())) {
            List<CompletableFuture<RankReport>> reports = ranks.stream()
                    .map(rank -> CompletableFuture.supplyAsync(() -> report(rank, deep), threads))
                    .toList();
            return reports.stream().map(CompletableFuture::join).toList();
        }
    }

    private RankReport report(int rank, boolean deep) {
        try (CtlConnection connection = call(rank)) {
            return RankReport.read(connection.ask(CtlFrame.of("report", deep)).answer(REPORT_LIMIT, text -> {}));
        } catch (IOException e) {
            return RankReport.silent(rank, FailureText.reason(e));
        }
    }

    private int checked(int rank) {
        if (rank < 0 || rank >= device.job().size()) {
            throw new IllegalArgumentException("there is no rank " + rank + ": the job has 0 to "
                    + (device.job().size() - 1));
        }
        return rank;
    }
}
