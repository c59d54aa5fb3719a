package org.batonmpi.shell;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.batonmpi.shell.wire.CtlConnection;
import org.batonmpi.shell.wire.CtlFrame;

/** Installs a bundle on every rank or on none. */
final class InstallCoordinator {
    private final RankClient ranks;

    InstallCoordinator(RankClient ranks) {
        this.ranks = ranks;
    }

    /** Takes every rank through the steps of an {@link StagedBundle}, and keeps the bundle only if all succeed. */
    String install(byte[] jar) throws IOException {
        List<CtlConnection> all = new ArrayList<>();
        try {
            String bundle;
            try {
                for (int rank : ranks.chosen(CtlConnection.ALL_RANKS)) {
                    all.add(callFor(rank));
                }
                bundle = step(all, CtlFrame.of("stage"), jar).take();
                step(all, CtlFrame.of("start"));
                restoreRoutes(all);
            } catch (IOException e) {
                throw new IOException(e.getMessage() + "; " + undo(all), e);
            }
            step(all, CtlFrame.of("commit"));
            return "installed " + bundle + " on " + all.size() + (all.size() == 1 ? " rank\n" : " ranks\n");
        } finally {
            all.forEach(CtlConnection::close);
        }
    }

    private CtlConnection callFor(int rank) throws IOException {
        try {
            return ranks.call(rank);
        } catch (IOException e) {
            throw new IOException("rank " + rank + " does not answer: " + FailureText.reason(e), e);
        }
    }

    private String undo(List<CtlConnection> all) {
        try {
            step(all, CtlFrame.of("undo"));
            restoreRoutes(all);
            return "the job is as it was";
        } catch (IOException e) {
            return "and while the old bundle was put back, " + e.getMessage();
        }
    }

    /** The ranks that have asked for a netmod go last, since their wish outranks {@code auto}. */
    private void restoreRoutes(List<CtlConnection> all) throws IOException {
        step(all, CtlFrame.of("restore", false));
        step(all, CtlFrame.of("restore", true));
    }

    private CtlFrame step(List<CtlConnection> all, CtlFrame request, byte[]... attachments) throws IOException {
        CtlFrame result = new CtlFrame();
        for (int rank = 0; rank < all.size(); rank++) {
            try {
                result = all.get(rank).ask(request, attachments).answer(ranks.changeLimit(), text -> {});
            } catch (IOException e) {
                throw new IOException("rank " + rank + ": " + FailureText.reason(e), e);
            }
        }
        return result;
    }
}
