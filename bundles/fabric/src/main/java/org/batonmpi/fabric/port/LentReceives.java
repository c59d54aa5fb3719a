package org.batonmpi.fabric.port;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Objects;
import org.batonmpi.provider.fabric.CompletionStatus;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.Offload;
import org.jspecify.annotations.Nullable;

/**
 * The receives that a channel has lent to its library. Each takes a tagged message in three parts: the words of {@link
 * MessageLayout} into its work request's buffer, the payload into the program's memory, and what does not fit there
 * into the buffer again. The words then take their place in the channel's sequence as a LANDED message.
 *
 * <pre>
 * buffer:  0  the words
 *         64  three struct iovec
 *        128  the excess
 * </pre>
 */
final class LentReceives implements Offload {
    private static final int VECTOR = 64;
    private static final int EXCESS = 128;

    /** The largest payload that may land. Every library sends this much eagerly, so it needs nothing more of a peer. */
    static final int MAX_PAYLOAD = 4096 - EXCESS;

    private static final long PATIENCE_NS = 200_000_000;

    private enum LoanState {
        FREE,
        POSTED,
        /** It has its message, but an earlier one is still on its way. */
        EARLY,
        LANDED
    }

    private final ChannelMultiplexer multiplexer;
    private final PortChannel channel;
    private final LoanState[] states = new LoanState[MAX_LOANS];
    private final @Nullable WorkRequest[] workRequests = new WorkRequest[MAX_LOANS];

    LentReceives(ChannelMultiplexer multiplexer, PortChannel channel) {
        this.multiplexer = multiplexer;
        this.channel = channel;
        Arrays.fill(states, LoanState.FREE);
    }

    @Override
    public boolean tryLend(int loan, int context, int source, int tag, Data data, long offset, long capacity) {
        long bits = MessageTags.of(channel.number, context, source, tag);
        long ignored = MessageTags.ignoredBy(source, tag);
        // A message that has left the library, but has not been given to the core yet, could be overtaken.
        if (!data.isStable()
                || !MessageTags.fit(context, source, tag)
                || channel.failure != null
                || !Objects.requireNonNull(multiplexer.unexpected).tryRetract()
                || channel.mayHold(bits, ignored)) {
            return false;
        }
        WorkRequest workRequest = multiplexer.peekIdle();
        MemorySegment buffer = multiplexer.bufferOf(workRequest);
        setPart(buffer, 0, buffer.address(), MessageLayout.PAYLOAD);
        setPart(buffer, 1, PortChannel.addressOf(data, offset, capacity), Math.min(capacity, MAX_PAYLOAD));
        setPart(buffer, 2, buffer.address() + EXCESS, MAX_PAYLOAD - Math.min(capacity, MAX_PAYLOAD));
        try {
            multiplexer.register(workRequest, data, offset, Math.min(capacity, MAX_PAYLOAD));
            if (multiplexer.port.receiveParts(workRequest, buffer.address() + VECTOR, bits, ignored)
                    == NativePort.PostResult.REFUSED) {
                ChannelMultiplexer.unregister(workRequest);
                return false;
            }
        } catch (IOException e) {
            ChannelMultiplexer.unregister(workRequest);
            channel.fail(e);
            return false;
        }
        multiplexer.assign(channel, data, loan);
        workRequest.receives = true;
        workRequest.lent = true;
        channel.payloads++;
        workRequests[loan] = workRequest;
        states[loan] = LoanState.POSTED;
        return true;
    }

    private static void setPart(MemorySegment buffer, int part, long address, long length) {
        buffer.set(ValueLayout.JAVA_LONG, VECTOR + 16L * part, address);
        buffer.set(ValueLayout.JAVA_LONG, VECTOR + 16L * part + 8, length);
    }

    @Override
    public boolean withdraw(int loan) {
        if (states[loan] == LoanState.POSTED && !multiplexer.isClosed()) {
            multiplexer.port.cancel(Objects.requireNonNull(workRequests[loan]));
        }
        long startNs = System.nanoTime();
        while (isUndecided(loan) && System.nanoTime() - startNs < PATIENCE_NS) {
            multiplexer.progress();
        }
        if (states[loan] == LoanState.LANDED) {
            return false;
        }
        if (states[loan] != LoanState.FREE) {
            // Its message will not be reported, so the core will have it sent again on the next connection.
            channel.fail("a receive could not be taken back from " + channel.provider());
            if (states[loan] == LoanState.POSTED && !multiplexer.isClosed()) {
                multiplexer.reset();
            }
            states[loan] = LoanState.FREE;
        }
        return true;
    }

    private boolean isUndecided(int loan) {
        return !multiplexer.isClosed()
                && (states[loan] == LoanState.POSTED || (states[loan] == LoanState.EARLY && channel.failure == null));
    }

    void onCompletion(WorkRequest workRequest, CompletionStatus status, long bytes) {
        int loan = (int) workRequest.context;
        if (status == CompletionStatus.OK && bytes >= MessageLayout.PAYLOAD) {
            states[loan] = LoanState.EARLY;
            workRequest.buffer.set(
                    MessageLayout.INT,
                    MessageLayout.ROUTE,
                    channel.number | MessageLayout.LANDED << MessageLayout.KIND_SHIFT);
            workRequest.buffer.set(MessageLayout.INT, MessageLayout.LOAN, loan);
            workRequest.buffer.set(MessageLayout.INT, MessageLayout.LANDED_BYTES, (int) bytes - MessageLayout.PAYLOAD);
            multiplexer.onMessage(workRequest.buffer, 0, MessageLayout.LANDED_BYTES + Integer.BYTES);
        } else {
            states[loan] = LoanState.FREE;
            if (status != CompletionStatus.CANCELLED) {
                channel.fail(channel.provider() + " could not receive a message: " + status);
            }
        }
    }

    /** Learns that a landing has its place in the sequence, and so will be reported. */
    void onInOrder(int loan) {
        states[loan] = LoanState.LANDED;
    }
}
