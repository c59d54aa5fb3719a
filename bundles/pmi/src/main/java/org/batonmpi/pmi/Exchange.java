package org.batonmpi.pmi;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.batonmpi.pmi.wire.Message;
import org.batonmpi.pmi.wire.MessageReader;
import org.jspecify.annotations.Nullable;

/**
 * Pairs requests with replies on one wire. Replies carry no number, only a name, so one request of each kind may be
 * outstanding: enough for a thread to look up an address while another waits in a barrier.
 */
final class Exchange {
    private final Wire wire;
    private final MessageReader reader;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final Set<String> awaited = new HashSet<>();
    private final Map<String, Message> arrived = new HashMap<>();
    private boolean reading;
    private @Nullable IOException broken;

    Exchange(Wire wire) {
        this.wire = wire;
        this.reader = new MessageReader(wire);
    }

    /** Sends a message that has no reply. */
    void send(Message message) throws IOException {
        lock.lock();
        try {
            wire.write(message.bytes());
        } finally {
            lock.unlock();
        }
    }

    /** Returns the reply, which must report success. */
    Message require(String replyName, Message... request) throws IOException {
        Message reply = call(replyName, request);
        if (!reply.succeeded()) {
            String reason = reply.find("reason");
            throw new IOException(
                    reason != null
                            ? Message.decodeText(reason)
                            : "the launcher refused '" + request[0].command() + "': " + reply);
        }
        return reply;
    }

    /** Returns the reply, whatever it reports. */
    Message call(String replyName, Message... request) throws IOException {
        lock.lock();
        try {
            while (!awaited.add(replyName)) {
                changed.awaitUninterruptibly();
            }
            try {
                for (Message part : request) {
                    send(part);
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

    private Message await(String replyName) throws IOException {
        Message reply;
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
            Message message = readUnlocked();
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

    private Message readUnlocked() throws IOException {
        lock.unlock();
        try {
            return reader.read();
        } finally {
            lock.lock();
        }
    }
}
