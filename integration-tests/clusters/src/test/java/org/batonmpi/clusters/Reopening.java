package org.batonmpi.clusters;

import org.batonmpi.Baton;
import org.batonmpi.Session;

/** Opens and closes sessions, as a long-lived host does. */
public final class Reopening {
    private Reopening() {}

    public static void main(String[] args) {
        for (int i = 0; i < 2; i++) {
            try (Session session = Baton.session()) {
                session.open();
                Traffic traffic = new Traffic();
                traffic.round(() -> {});
                Tour.report(traffic);
            }
        }
    }
}
