package org.batonmpi.mpi.dynamic;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import mpi.MPIException;
import org.batonmpi.mpi.error.Checks;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.device.Device;
import org.jspecify.annotations.Nullable;

/** The ports that this process has open. A port's name is {@code baton:SERVICE:SECRET@ADDRESS}. */
public final class Ports {
    private static final String SCHEME = "baton:";

    private final Device device;
    private final Map<String, Port> open = new ConcurrentHashMap<>();
    private final AtomicInteger count = new AtomicInteger();

    public Ports(Device device) {
        this.device = device;
    }

    public String open() {
        byte[] secret = new byte[32];
        new SecureRandom().nextBytes(secret);
        String service = "port" + count.incrementAndGet();
        String name = SCHEME + service + ":" + HexFormat.of().formatHex(secret) + "@"
                + device.control().address();
        Port port = new Port();
        port.service = device.control().serve(service, secret, port::offer);
        open.put(name, port);
        return name;
    }

    public void close(String name) {
        String key = known(name);
        Port port = open.remove(key);
        if (port != null) {
            port.close();
        }
    }

    public void closeAll() {
        for (String name : open.keySet()) {
            close(name);
        }
    }

    /** Waits for the next caller of a port. Returns null if none came within the limit. */
    @Nullable
    Line accept(String name, long limitNanos) throws IOException {
        return Objects.requireNonNull(open.get(known(name))).take(limitNanos);
    }

    /** Calls a port of any process. */
    Line call(String name) throws IOException {
        String text = clean(name);
        int colon = text.indexOf(':', SCHEME.length());
        int at = text.indexOf('@');
        if (!text.startsWith(SCHEME) || colon < 0 || at < colon) {
            throw new IOException("'" + text + "' is not a port name from openPort");
        }
        try {
            byte[] secret = HexFormat.of().parseHex(text, colon + 1, at);
            return device.control().dial(text.substring(at + 1), text.substring(SCHEME.length(), colon), secret);
        } catch (IllegalArgumentException e) {
            throw new IOException("the port name is damaged: " + e.getMessage(), e);
        } catch (IOException e) {
            throw new IOException("the port is closed or out of reach: " + e.getMessage(), e);
        }
    }

    private String known(String name) {
        String key = clean(name);
        if (!open.containsKey(key)) {
            throw new MPIException(ErrorClass.PORT, "this process has no open port of that name");
        }
        return key;
    }

    /** Names travel through files and fixed-size buffers, which add line ends and NULs. */
    private static String clean(String name) {
        return Checks.given("the port name", name).trim();
    }

    /** The callers that wait to be accepted. */
    private static final class Port {
        private final ReentrantLock lock = new ReentrantLock();
        private final Condition changed = lock.newCondition();
        private final Deque<Line> callers = new ArrayDeque<>();
        private boolean closed;
        private volatile @Nullable Closeable service;

        void offer(Line line) {
            lock.lock();
            try {
                if (closed) {
                    line.close();
                } else {
                    callers.add(line);
                    changed.signal();
                }
            } finally {
                lock.unlock();
            }
        }

        @Nullable
        Line take(long limitNanos) throws IOException {
            lock.lock();
            try {
                for (long left = limitNanos; callers.isEmpty() && !closed && left > 0; ) {
                    left = changed.awaitNanos(left);
                }
                if (closed) {
                    throw new IOException("the port was closed while accept waited");
                }
                return callers.poll();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted while accept waited");
            } finally {
                lock.unlock();
            }
        }

        void close() {
            lock.lock();
            try {
                closed = true;
                callers.forEach(Line::close);
                callers.clear();
                changed.signalAll();
                Objects.requireNonNull(service).close();
            } catch (IOException e) {
                throw new MPIException(ErrorClass.PORT, "cannot close the port: " + e, e);
            } finally {
                lock.unlock();
            }
        }
    }
}
