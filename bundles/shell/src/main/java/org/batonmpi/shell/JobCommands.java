package org.batonmpi.shell;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.batonmpi.shell.report.DumpText;
import org.batonmpi.shell.report.RankReport;
import org.batonmpi.shell.report.StatusText;
import org.batonmpi.shell.wire.CtlConnection;
import org.batonmpi.shell.wire.CtlFrame;
import org.batonmpi.spi.device.Device;

/** The commands on the whole job. Any rank can run them, and each returns the text to print. */
final class JobCommands {
    private static final Duration LIVE_PERIOD = Duration.ofSeconds(1);
    private static final Duration BETWEEN_DUMPS = Duration.ofMillis(200);

    private final String job;
    private final RankClient ranks;

    /** Where the pictures of the live mode go. */
    interface Screen {
        void show(String picture) throws IOException;
    }

    JobCommands(Device device) {
        job = device.job().id();
        ranks = new RankClient(device);
    }

    String status(int rank, boolean json) {
        List<RankReport> reports = ranks.reports(ranks.chosen(rank), false);
        return json ? StatusText.json(job, reports) : StatusText.table(job, reports);
    }

    /** Shows the traffic of each second, {@code count} times or, for zero, until the screen fails. */
    void live(int rank, int count, Screen screen) throws IOException, InterruptedException {
        List<RankReport> earlier = ranks.reports(ranks.chosen(rank), false);
        long then = System.nanoTime();
        for (int shown = 0; count == 0 || shown < count; shown++) {
            Thread.sleep(LIVE_PERIOD);
            List<RankReport> later = ranks.reports(ranks.chosen(rank), false);
            long now = System.nanoTime();
            screen.show(StatusText.traffic(job, earlier, later, (now - then) / 1e9));
            earlier = later;
            then = now;
        }
    }

    String dump(int rank) throws InterruptedException {
        List<Integer> shown = ranks.chosen(rank);
        List<Integer> all = ranks.chosen(CtlConnection.ALL_RANKS);
        List<RankReport> earlier = ranks.reports(all, true);
        Thread.sleep(BETWEEN_DUMPS);
        return DumpText.of(earlier, ranks.reports(all, true), shown);
    }

    /** Moves one rank after another, so that a netmod that cannot be used is mostly found out before any has moved. */
    String use(int rank, String netmod) throws IOException {
        List<Integer> chosen = ranks.chosen(rank);
        for (int each : chosen) {
            try (CtlConnection connection = ranks.call(each)) {
                connection.ask(CtlFrame.of("move", netmod)).answer(ranks.changeLimit(), text -> {});
            } catch (IOException e) {
                String moved = each == chosen.getFirst() ? "" : "; the ranks below it have moved";
                throw new IOException(
                        "rank " + each + " cannot use " + netmod + ": " + FailureText.reason(e) + moved, e);
            }
        }
        String who = chosen.size() == 1 ? "rank " + chosen.getFirst() + " uses " : chosen.size() + " ranks use ";
        return who + netmod.strip().toLowerCase(Locale.ROOT) + "\n";
    }

    String install(byte[] jar) throws IOException {
        return new InstallCoordinator(ranks).install(jar);
    }
}
