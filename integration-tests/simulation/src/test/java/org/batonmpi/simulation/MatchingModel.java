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
final class MatchingModel {
    /** A call of a program. */
    abstract class RecordedCall extends Operation {
        final long order = calls++;
        int source;
        int destination;
        int context;
        int tag;
        long callsBeforeEnd = Long.MAX_VALUE;

        RecordedCall() {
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

    final class RecordedSend extends RecordedCall {
        final int noiseOffset = buffers.noiseOffset();
        int bytes;
        boolean synchronous;
        boolean cancelling;
        RecordedReceive receive;
    }

    final class RecordedReceive extends RecordedCall {
        int capacity;
        ProgramBuffers.ReceiveBuffer target;
        boolean probed;
        RecordedSend message;

        boolean accepts(RecordedSend sent) {
            return sent.destination == destination
                    && sent.context == context
                    && (source == Device.ANY || source == sent.source)
                    && (tag == Device.ANY || tag == sent.tag);
        }

        boolean hasMessage() {
            return Operations.isDone(this) && !isCancelled() && !failedWith(DeviceException.Kind.PROCESS_FAILED);
        }
    }

    final ProgramBuffers buffers;
    private final Simulation simulation;
    private final List<RecordedSend> sends = new ArrayList<>();
    private final List<RecordedReceive> receives = new ArrayList<>();
    private long calls;

    MatchingModel(Simulation simulation) {
        this.simulation = simulation;
        buffers = new ProgramBuffers(simulation);
    }

    RecordedSend sent(int source, int destination, int context, int tag, int bytes, boolean synchronous) {
        RecordedSend sent = address(new RecordedSend(), source, destination, context, tag);
        sent.bytes = bytes;
        sent.synchronous = synchronous;
        sends.add(sent);
        return sent;
    }

    RecordedReceive posted(int destination, int source, int context, int tag, int capacity) {
        RecordedReceive posted = address(new RecordedReceive(), source, destination, context, tag);
        posted.capacity = capacity;
        posted.target = buffers.target(capacity);
        receives.add(posted);
        return posted;
    }

    private static <T extends RecordedCall> T address(T call, int source, int destination, int context, int tag) {
        call.source = source;
        call.destination = destination;
        call.context = context;
        call.tag = tag;
        return call;
    }

    private boolean killed(int rank) {
        return rank != Device.ANY && simulation.ranks.get(rank).killed;
    }

    /** Returns a call that MPI says must end with no further call, and has not. */
    RecordedCall overdue() {
        assign();
        for (RecordedSend sent : sends) {
            boolean buffered = !sent.synchronous && sent.bytes <= Device.BUFFERED_BYTES && !simulation.floods;
            boolean due = buffered || sent.cancelling || sent.receive != null || killed(sent.destination);
            if (due && Operations.isPending(sent)) {
                return sent;
            }
        }
        for (RecordedReceive posted : receives) {
            if (Operations.isPending(posted)
                    && (killed(posted.source)
                            || sends.stream().anyMatch(sent -> isOwed(sent) && posted.accepts(sent)))) {
                return posted;
            }
        }
        return null;
    }

    private boolean isOwed(RecordedSend sent) {
        return sent.receive == null && !sent.isCancelled() && !killed(sent.source) && !killed(sent.destination);
    }

    /** Returns a call that is pending, or a message that has not been received. */
    RecordedCall unfinished() {
        assign();
        return Stream.<RecordedCall>concat(sends.stream(), receives.stream())
                .filter(call -> Operations.isPending(call) || (call instanceof RecordedSend sent && isOwed(sent)))
                .findFirst()
                .orElse(null);
    }

    /** Messages with the same envelope are received in order, which tells which message each receive must hold. */
    private void assign() {
        sends.forEach(sent -> sent.receive = null);
        for (RecordedReceive posted : receives) {
            posted.message = null;
            for (int i = 0;
                    i < sends.size() && posted.message == null && posted.hasMessage() && !killed(posted.destination);
                    i++) {
                RecordedSend sent = sends.get(i);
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

    private static boolean holds(RecordedReceive posted, RecordedSend sent) {
        int length = Math.min(sent.bytes, posted.capacity);
        return Operations.length(posted) == length
                && posted.target.holds(sent.noiseOffset, length)
                && posted.failedWith(DeviceException.Kind.TRUNCATED) == (sent.bytes > posted.capacity);
    }

    void check() {
        for (RecordedSend sent : sends) {
            if (!killed(sent.source)) {
                check(sent);
            }
        }
        for (RecordedReceive posted : receives) {
            if (!killed(posted.destination)) {
                check(posted);
            }
        }
    }

    private void check(RecordedSend sent) {
        simulation.count("cancelled sends", sent.isCancelled() ? 1 : 0);
        assertTrue(Operations.failure(sent) == null || killed(sent.destination), () -> sent + " failed");
        assertTrue(sent.cancelling || !sent.isCancelled(), () -> sent + " was cancelled unasked");
        if (sent.synchronous && sent.receive != null) {
            assertTrue(sent.receive.order < sent.callsBeforeEnd, () -> sent + " ended before its receive was posted");
        }
    }

    private void check(RecordedReceive posted) {
        if (!posted.hasMessage()) {
            assertTrue(
                    posted.isCancelled()
                            ? posted.target.holds(0, 0)
                            : killed(posted.source) || killed(Operations.source(posted)),
                    () -> posted + " failed, or was cancelled and written to");
            return;
        }
        RecordedSend message = posted.message;
        assertNotNull(message, () -> posted + " got a message that nobody sent, or one twice");
        assertTrue(holds(posted, message), () -> posted + " does not hold " + message);
        assertTrue(
                !posted.probed || message.bytes == posted.capacity, () -> "a probe gave the wrong size for " + message);
        simulation.count("truncations", message.bytes > posted.capacity ? 1 : 0);
        for (RecordedSend earlier : sends) {
            if (earlier.order < message.order
                    && earlier.source == message.source
                    && !killed(earlier.source)
                    && earlier.receive != null
                    && posted.accepts(earlier)) {
                assertTrue(earlier.receive.order < posted.order, () -> message + " overtook " + earlier);
            }
        }
        for (RecordedReceive earlier : receives) {
            RecordedSend other = earlier.message;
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
