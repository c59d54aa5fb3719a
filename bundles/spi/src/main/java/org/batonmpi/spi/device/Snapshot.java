package org.batonmpi.spi.device;

import java.util.List;
import java.util.Map;
import org.batonmpi.spi.ProcessId;
import org.jspecify.annotations.Nullable;

/**
 * A session at one moment, for people to read. Each queue is cut to its oldest {@link #MAX_ENTRIES} entries.
 *
 * @param self this process
 * @param routes the peers that have been contacted
 * @param counters the core's counters, and the netmods' under {@code netmod.counter}
 * @param posted receives and probes that nothing has matched
 * @param unexpected messages that nothing has matched
 * @param sends sends that have not ended
 * @param waits the threads that are parked in the device, once for each thing that they wait for
 */
public record Snapshot(
        ProcessId self,
        List<Route> routes,
        Map<String, Long> counters,
        List<Entry> posted,
        List<Entry> unexpected,
        List<Entry> sends,
        List<Wait> waits) {
    /** The most entries listed of each queue. The counters have the full depths. */
    public static final int MAX_ENTRIES = 1000;

    /** The way to one peer. The netmod and the provider are {@code none} while there is no path. */
    public record Route(
            ProcessId peer,
            String state,
            String netmod,
            String provider,
            long messagesSent,
            long bytesSent,
            long messagesReceived,
            long bytesReceived,
            long swaps,
            long failovers,
            long retransmissions) {}

    /** A send, receive, probe or message. The peer is null for any source; source and tag may be {@link Device#ANY}. */
    public record Entry(String kind, @Nullable ProcessId peer, int context, int source, int tag, long bytes) {}

    /** A parked thread. The entry is null where it awaits work of the caller's own, such as a collective. */
    public record Wait(Thread thread, @Nullable Entry entry) {}
}
