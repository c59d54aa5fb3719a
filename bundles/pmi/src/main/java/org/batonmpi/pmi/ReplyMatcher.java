package org.batonmpi.pmi;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.batonmpi.pmi.wire.PmiMessage;
import org.batonmpi.pmi.wire.PmiMessageReader;
import org.jspecify.annotations.Nullable;

/**
 * Pairs requests with replies on one stream. Replies carry no number, only a name, so one request of each kind may be
 * outstanding: enough for a thread to look up an address while another waits in a barrier.
 *
 * <p>Slurm's server takes whatever one read gives it for one command, and would lose the second of two. For it the
 * exchange is <em>serial</em>: a request goes only when the one before has been answered.
 */
final class ReplyMatcher {
    /** How long the last message waits for the answer before it. A barrier's may never come. */
    private static final long LAST_MESSAGE_PATIENCE_NS = 1_000_000_000;

    private final LauncherStream launcherStream;
    private final boolean serial;
    private final PmiMessageReader reader;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final Set<String> awaited = new HashSet<>();
    private final Map<String, PmiMessage> arrived = new HashMap<>();
    private boolean reading;
    private boolean ended;
    private @Nullable IOException broken;

    ReplyMatcher(LauncherStream launcherStream, boolean serial) {
        this.serial = serial;
        this.launcherStream = launcherStream;
        this.reader = new PmiMessageReader(launcherStream);
    }

    /** Sends a message that has no reply. In a serial exchange nothing can follow it. */
    void sendLast(PmiMessage message) throws IOException {
        boolean interrupted = false;
        lock.lock();
        try {
            if (ended) {
                return;
            }
            ended = serial;
            long startNs = System.nanoTime();
            while (serial && !awaited.isEmpty() && System.nanoTime() - startNs < LAST_MESSAGE_PATIENCE_NS) {
                try {
                    long _ = changed.awaitNanos(LAST_MESSAGE_PATIENCE_NS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
            launcherStream.write(message.bytes());
        } finally {
            lock.unlock();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Returns the reply, which must report success. */
    PmiMessage require(String replyName, PmiMessage... request) throws IOException {
        PmiMessage reply = call(replyName, request);
        if (!reply.succeeded()) {
            String reason = reply.find("reason");
            throw new IOException(
                    reason != null
                            ? PmiMessage.decodeText(reason)
                            : "the launcher refused '" + request[0].command() + "': " + reply);
        }
        return reply;
    }

    /** Returns the reply, whatever it reports. */
    PmiMessage call(String replyName, PmiMessage... request) throws IOException {
        lock.lock();
        try {
            while (serial ? !awaited.isEmpty() : awaited.contains(replyName)) {
                changed.awaitUninterruptibly();
            }
            if (ended) {
                throw new IOException("the job has been aborted");
            }
            awaited.add(replyName);
            try {
                for (PmiMessage part : request) {
                    launcherStream.write(part.bytes());
                }
                return await(replyName);
            } finally {
                awaited.remove(replyName);
                changed.signalAll();
            }
        } finally {
            lock.unlock();
        }
    }

    private PmiMessage await(String replyName) throws IOException {
        PmiMessage reply;
        while ((reply = arrived.remove(replyName)) == null) {
            if (broken != null) {
                throw new IOException("the launcher does not answer: " + broken.getMessage(), broken);
            } else if (reading) {
                changed.awaitUninterruptibly();
            } else {
                readOne();
            }
        }
        return reply;
    }

    private void readOne() {
        reading = true;
        try {
            PmiMessage message = readUnlocked();
            if (!awaited.contains(message.command())) {
                throw new IOException("it sent the unexpected message '" + message + "'");
            }
            arrived.put(message.command(), message);
        } catch (IOException e) {
            broken = e;
        } finally {
            reading = false;
            changed.signalAll();
        }
    }

    private PmiMessage readUnlocked() throws IOException {
        lock.unlock();
        try {
            return reader.read();
        } finally {
            lock.lock();
        }
    }
}
