package org.batonmpi.cli.launch;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

/** Copies one stream of a rank to the launcher's, in whole lines. */
final class OutputPump extends Thread {
    /** A longer line is passed on in pieces. */
    private static final int MAX_LINE_BYTES = 16 << 20;

    private static final int PROMPT_PAUSE_MS = 50;
    private static final int PATIENCE_MS = 2000;

    private final InputStream from;
    private final OutputStream to;
    private final boolean showsPrompts;
    private final Supervisor supervisor;

    /** Odd while the thread waits for the rank. */
    private final AtomicLong step = new AtomicLong();

    /** @param showsPrompts whether the start of a line is passed on when the rank pauses, as a prompt must be */
    OutputPump(InputStream from, OutputStream to, boolean showsPrompts, Supervisor supervisor) {
        super("baton-output");
        setDaemon(true);
        this.from = from;
        this.to = to;
        this.showsPrompts = showsPrompts;
        this.supervisor = supervisor;
    }

    @Override
    public void run() {
        byte[] buffer = new byte[8192];
        int held = 0;
        try (from) {
            while (true) {
                if (held == buffer.length) {
                    buffer = Arrays.copyOf(buffer, held * 2);
                }
                step.incrementAndGet();
                int count = from.read(buffer, held, buffer.length - held);
                step.incrementAndGet();
                if (count < 0) {
                    write(buffer, held);
                    return;
                }
                int whole = endOfLastLine(buffer, held, held + count);
                held += count;
                if (whole < held && (held >= MAX_LINE_BYTES || (showsPrompts && pauses()))) {
                    whole = held;
                }
                write(buffer, whole);
                held -= whole;
                System.arraycopy(buffer, whole, buffer, 0, held);
            }
        } catch (IOException | InterruptedException e) {
            supervisor.onOutputClosed();
        } finally {
            supervisor.onPumpEnded(this);
        }
    }

    private static int endOfLastLine(byte[] buffer, int from, int to) {
        for (int i = to; i > from; i--) {
            if (buffer[i - 1] == '\n') {
                return i;
            }
        }
        return 0;
    }

    private boolean pauses() throws IOException, InterruptedException {
        for (int waited = 0; waited < PROMPT_PAUSE_MS && from.available() == 0; waited++) {
            Thread.sleep(1);
        }
        return from.available() == 0;
    }

    private void write(byte[] buffer, int length) throws IOException {
        // One lock for both streams, which often share a terminal or a file.
        synchronized (OutputPump.class) {
            to.write(buffer, 0, length);
            to.flush();
        }
    }

    /** Waits until all that an ended rank wrote is passed on, but not for a child of it that keeps the pipe open. */
    void drain() throws InterruptedException {
        long before;
        do {
            before = step.get();
            join(PATIENCE_MS);
        } while (isAlive() && (before % 2 == 0 || before != step.get()));
    }
}
