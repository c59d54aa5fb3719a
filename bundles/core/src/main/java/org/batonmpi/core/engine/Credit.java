package org.batonmpi.core.engine;

/**
 * Flow control between one pair. All figures are running totals, so a report may be lost or repeated.
 *
 * <p>The receiver gives credit back as messages arrive, except for those that it has to queue while over its budget.
 */
final class Credit {
    private static final int WINDOW_BYTES = 1 << 20;
    private static final int REPORT_BYTES = WINDOW_BYTES / 4;

    private long spent;
    private long limit = WINDOW_BYTES;

    private long granted = WINDOW_BYTES;
    private long withheld;
    private long unreported;

    private static long cost(long length) {
        return length + Budget.MESSAGE_BYTES;
    }

    boolean covers(long length) {
        return spent + cost(length) <= limit;
    }

    void spend(long length) {
        spent += cost(length);
    }

    void onLimit(long reported) {
        limit = Math.max(limit, reported);
    }

    /** Notes a stream packet, and tells whether a STATUS is due. */
    boolean onPacket(int length) {
        unreported += cost(length);
        return unreported >= REPORT_BYTES;
    }

    void onMessage(long length) {
        granted += cost(length);
    }

    /** Keeps back the credit of the last message, and tells whether none was kept back before. */
    boolean withhold(long length) {
        withheld += cost(length);
        return withheld == cost(length);
    }

    void release() {
        withheld = 0;
        demandReport();
    }

    void demandReport() {
        unreported = REPORT_BYTES;
    }

    boolean isReportDue() {
        return unreported >= REPORT_BYTES;
    }

    /** Returns the peer's limit, to be sent. Only a report on the open path is sure to be repeated if it is lost. */
    long report(boolean onOpenPath) {
        unreported = onOpenPath ? 0 : unreported;
        return granted - withheld;
    }
}
