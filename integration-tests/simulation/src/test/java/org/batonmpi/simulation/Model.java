package org.batonmpi.simulation;

import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;

/** MPI's rules of matching and order, applied to the record of what every program asked for and got. */
final class Model {
    /** A call of a program. */
    abstract class Call extends Operation {
        final long order = calls++;
        int source;
        int destination;
        int context;
        int tag;
        long callsBeforeEnd = Long.MAX_VALUE;

        Call() {
            super(true);
        }

        @Override
        protected void onDone() {
            callsBeforeEnd = Math.min(callsBeforeEnd, calls);
        }

        boolean isCancelled() {
            return Operations.isDone(this) && Operations.isCancelled(this);
        }

        boolean failedWith(DeviceException.Kind kind) {
            return Operations.isDone(this)
                    && Operations.failure(this) != null
                    && Operations.failure(this).kind() == kind;
        }

        @Override
        public String toString() {
            return getClass().getSimpleName() + " #" + order + " " + source + "->" + destination + " context " + context
                    + " tag " + tag + (Operations.isDone(this) ? " done " + Operations.failure(this) : " pending");
        }
    }

    final class Sent extends Call {
        final int noiseOffset = buffers.noiseOffset();
        int bytes;
        boolean synchronous;
        boolean cancelling;
        Posted receive;
    }

    final class Posted extends Call {
        int capacity;
        Buffers.Target target;
        boolean probed;
        Sent message;

        boolean accepts(Sent sent) {
            return sent.destination == destination
                    && sent.context == context
                    && (source == Device.ANY || source == sent.source)
                    && (tag == Device.ANY || tag == sent.tag);
        }

        boolean hasMessage() {
            return Operations.isDone(this) && !isCancelled() && !failedWith(DeviceException.Kind.PROCESS_FAILED);
        }
    }

    final Buffers buffers;
    private final World world;
    private final List<Sent> sends = new ArrayList<>();
    private final List<Posted> receives = new ArrayList<>();
    private long calls;

    Model(World world) {
        this.world = world;
        buffers = new Buffers(world);
    }

    Sent sent(int source, int destination, int context, int tag, int bytes, boolean synchronous) {
        Sent sent = address(new Sent(), source, destination, context, tag);
        sent.bytes = bytes;
        sent.synchronous = synchronous;
        sends.add(sent);
        return sent;
    }

    Posted posted(int destination, int source, int context, int tag, int capacity) {
        Posted posted = address(new Posted(), source, destination, context, tag);
        posted.capacity = capacity;
        posted.target = buffers.target(capacity);
        receives.add(posted);
        return posted;
    }

    private static <T extends Call> T address(T call, int source, int destination, int context, int tag) {
        call.source = source;
        call.destination = destination;
        call.context = context;
        call.tag = tag;
        return call;
    }

    private boolean killed(int rank) {
        return rank != Device.ANY && world.ranks.get(rank).killed;
    }

    /** Returns a call that MPI says must end with no further call, and has not. */
    Call overdue() {
        assign();
        for (Sent sent : sends) {
            boolean buffered = !sent.synchronous && sent.bytes <= Device.BUFFERED_BYTES && !world.floods;
            boolean due = buffered || sent.cancelling || sent.receive != null || killed(sent.destination);
            if (due && Operations.isPending(sent)) {
                return sent;
            }
        }
        for (Posted posted : receives) {
            if (Operations.isPending(posted)
                    && (killed(posted.source)
                            || sends.stream().anyMatch(sent -> isOwed(sent) && posted.accepts(sent)))) {
                return posted;
            }
        }
        return null;
    }

    private boolean isOwed(Sent sent) {
        return sent.receive == null && !sent.isCancelled() && !killed(sent.source) && !killed(sent.destination);
    }

    /** Returns a call that is pending, or a message that has not been received. */
    Call unfinished() {
        assign();
        return Stream.<Call>concat(sends.stream(), receives.stream())
                .filter(call -> Operations.isPending(call) || (call instanceof Sent sent && isOwed(sent)))
                .findFirst()
                .orElse(null);
    }

    /** Messages with the same envelope are received in order, which tells which message each receive must hold. */
    private void assign() {
        sends.forEach(sent -> sent.receive = null);
        for (Posted posted : receives) {
            posted.message = null;
            for (int i = 0;
                    i < sends.size() && posted.message == null && posted.hasMessage() && !killed(posted.destination);
                    i++) {
                Sent sent = sends.get(i);
                boolean sameEnvelope = sent.source == Operations.source(posted) && sent.tag == Operations.tag(posted);
                // A dead rank's announced messages are lost from among the others.
                if (sameEnvelope
                        && posted.accepts(sent)
                        && sent.receive == null
                        && (killed(sent.source) ? holds(posted, sent) : !sent.isCancelled())) {
                    posted.message = sent;
                    sent.receive = posted;
                }
            }
        }
    }

    private static boolean holds(Posted posted, Sent sent) {
        int length = Math.min(sent.bytes, posted.capacity);
        return Operations.length(posted) == length
                && posted.target.holds(sent.noiseOffset, length)
                && posted.failedWith(DeviceException.Kind.TRUNCATED) == (sent.bytes > posted.capacity);
    }

    void check() {
        for (Sent sent : sends) {
            if (!killed(sent.source)) {
                check(sent);
            }
        }
        for (Posted posted : receives) {
            if (!killed(posted.destination)) {
                check(posted);
            }
        }
    }

    private void check(Sent sent) {
        world.count("cancelled sends", sent.isCancelled() ? 1 : 0);
        assertTrue(Operations.failure(sent) == null || killed(sent.destination), () -> sent + " failed");
        assertTrue(sent.cancelling || !sent.isCancelled(), () -> sent + " was cancelled unasked");
        if (sent.synchronous && sent.receive != null) {
            assertTrue(sent.receive.order < sent.callsBeforeEnd, () -> sent + " ended before its receive was posted");
        }
    }

    private void check(Posted posted) {
        if (!posted.hasMessage()) {
            assertTrue(
                    posted.isCancelled()
                            ? posted.target.holds(0, 0)
                            : killed(posted.source) || killed(Operations.source(posted)),
                    () -> posted + " failed, or was cancelled and written to");
            return;
        }
        Sent message = posted.message;
        assertNotNull(message, () -> posted + " got a message that nobody sent, or one twice");
        assertTrue(holds(posted, message), () -> posted + " does not hold " + message);
        assertTrue(
                !posted.probed || message.bytes == posted.capacity, () -> "a probe gave the wrong size for " + message);
        world.count("truncations", message.bytes > posted.capacity ? 1 : 0);
        for (Sent earlier : sends) {
            if (earlier.order < message.order
                    && earlier.source == message.source
                    && !killed(earlier.source)
                    && earlier.receive != null
                    && posted.accepts(earlier)) {
                assertTrue(earlier.receive.order < posted.order, () -> message + " overtook " + earlier);
            }
        }
        for (Posted earlier : receives) {
            Sent other = earlier.message;
            if (earlier.order < posted.order
                    && other != null
                    && other.source == message.source
                    && !killed(other.source)
                    && earlier.accepts(message)) {
                assertTrue(other.order < message.order, () -> posted + " overtook " + earlier);
            }
        }
    }
}
