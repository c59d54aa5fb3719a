package org.batonmpi.harness;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Collects a stream of a process as it comes. */
final class Capture {
    private final StringBuilder text = new StringBuilder();
    private int consumed;
    private boolean ended;

    Capture(InputStream stream) {
        Thread.ofPlatform().daemon().start(() -> collect(stream));
    }

    private void collect(InputStream stream) {
        char[] buffer = new char[8192];
        try (Reader reader = new InputStreamReader(stream, StandardCharsets.UTF_8)) {
            for (int count = reader.read(buffer); count >= 0; count = reader.read(buffer)) {
                append(new String(buffer, 0, count), false);
            }
            append("", true);
        } catch (IOException e) {
            append("[" + e + "]", true);
        }
    }

    private synchronized void append(String more, boolean last) {
        text.append(more);
        ended = last;
        notifyAll();
    }

    /** Returns the next line that contains the part, or null if the stream ends or the time passes first. */
    synchronized @Nullable String awaitLine(String part, Duration limit) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        while (true) {
            int end = text.indexOf("\n", consumed);
            if (end >= 0) {
                String line = text.substring(consumed, end);
                consumed = end + 1;
                if (line.contains(part)) {
                    return line;
                }
            } else if (!awaitMore(deadline)) {
                return null;
            }
        }
    }

    /** Returns everything, once the stream has ended or the time has passed. */
    synchronized String awaitEnd(Duration limit) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        while (awaitMore(deadline)) {}
        return toString();
    }

    private boolean awaitMore(long deadline) throws InterruptedException {
        long left = deadline - System.nanoTime();
        if (ended || left <= 0) {
            return false;
        }
        TimeUnit.NANOSECONDS.timedWait(this, left);
        return true;
    }

    @Override
    public synchronized String toString() {
        return text.toString();
    }
}
