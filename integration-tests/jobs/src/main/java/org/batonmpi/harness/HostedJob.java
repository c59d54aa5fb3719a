package org.batonmpi.harness;

import java.util.Map;

/** A job whose rank 0 is the test's own JVM. While it is open, system properties lead the pmi bundle to it. */
public final class HostedJob implements AutoCloseable {
    private static final String MARK = "hosted at ";

    /** Rank 0's process only holds the place, until its input ends. */
    static final String SCRIPT = "[ \"$PMI_RANK\" = 0 ] || exec \"$@\"; echo \"" + MARK + "$PMI_SOCKET\"; exec cat";

    private final Running running;
    private final Map<String, String> properties;

    HostedJob(Running running, int ranks) {
        this.running = running;
        properties = Map.of(
                "org.batonmpi.pmi.PMI_SOCKET", running.awaitLine(MARK).substring(MARK.length()),
                "org.batonmpi.pmi.PMI_RANK", "0",
                "org.batonmpi.pmi.PMI_SIZE", Integer.toString(ranks));
        properties.forEach(System::setProperty);
    }

    /** Returns the system properties that make a JVM rank 0. */
    public Map<String, String> properties() {
        return properties;
    }

    /** Returns the launcher and the other ranks. */
    public Running running() {
        return running;
    }

    /** Waits for the other ranks. Rank 0 must have closed its session. */
    public Outcome await() {
        running.closeInput();
        return running.await();
    }

    @Override
    public void close() {
        properties.keySet().forEach(System::clearProperty);
        running.close();
    }
}
