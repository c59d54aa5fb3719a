package org.batonmpi.core.lmt;

import java.util.Map;

/** What a session's transfers have moved outside the streams. */
public final class LmtCounters {
    long directBytes;
    long netmodBytes;
    long restarts;

    /** Adds them to a table. */
    public void count(Map<String, Long> counters) {
        counters.put("lmt.direct.bytes", directBytes);
        counters.put("lmt.netmod.bytes", netmodBytes);
        counters.put("lmt.restarts", restarts);
    }
}
