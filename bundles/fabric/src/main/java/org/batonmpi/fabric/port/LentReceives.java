package org.batonmpi.fabric.port;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Objects;
import org.batonmpi.provider.fabric.Status;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.Offload;
import org.jspecify.annotations.Nullable;

/**
 * The receives that a channel has lent to its library. Each takes a tagged message in three parts: the words of {@link
 * Wire} into its work's buffer, the payload into the program's memory, and what does not fit there into the buffer
 * again. The words then take their place in the channel's sequence as a LANDED message.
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

    private enum State {
        FREE,
        POSTED,
        /** It has its message, but an earlier one is still on its way. */
        EARLY,
        LANDED
    }

    private final Station station;
    private final PortChannel channel;
    private final State[] states = new State[MAX_LOANS];
    private final @Nullable Work[] works = new Work[MAX_LOANS];

    LentReceives(Station station, PortChannel channel) {
        this.station = station;
        this.channel = channel;
        Arrays.fill(states, State.FREE);
    }

    @Override
    public boolean tryLend(int loan, int context, int source, int tag, Data data, long offset, long capacity) {
        long bits = Tags.of(channel.number, context, source, tag);
        long ignored = Tags.ignoredBy(source, tag);
        // A message that has left the library, but has not been given to the core yet, could be overtaken.
        if (!data.isStable()
                || !Tags.fit(context, source, tag)
                || channel.failure != null
                || !Objects.requireNonNull(station.strays).tryRetract()
                || channel.mayHold(bits, ignored)) {
            return false;
        }
        Work work = station.peekIdle();
        MemorySegment buffer = station.bufferOf(work);
        setPart(buffer, 0, buffer.address(), Wire.PAYLOAD);
        setPart(buffer, 1, PortChannel.addressOf(data, offset, capacity), Math.min(capacity, MAX_PAYLOAD));
        setPart(buffer, 2, buffer.address() + EXCESS, MAX_PAYLOAD - Math.min(capacity, MAX_PAYLOAD));
        try {
            if (station.port.receiveParts(work, buffer.address() + VECTOR, bits, ignored) == Port.Outcome.REFUSED) {
                return false;
            }
        } catch (IOException e) {
            channel.fail(e);
            return false;
        }
        station.assign(channel, data, loan);
        work.receives = true;
        work.lent = true;
        channel.payloads++;
        works[loan] = work;
        states[loan] = State.POSTED;
        return true;
    }

    private static void setPart(MemorySegment buffer, int part, long address, long length) {
        buffer.set(ValueLayout.JAVA_LONG, VECTOR + 16L * part, address);
        buffer.set(ValueLayout.JAVA_LONG, VECTOR + 16L * part + 8, length);
    }

    @Override
    public boolean withdraw(int loan) {
        if (states[loan] == State.POSTED && !station.isClosed()) {
            station.port.cancel(Objects.requireNonNull(works[loan]));
        }
        long startNs = System.nanoTime();
        while (isUnsettled(loan) && System.nanoTime() - startNs < PATIENCE_NS) {
            station.progress();
        }
        if (states[loan] == State.LANDED) {
            return false;
        }
        if (states[loan] != State.FREE) {
            // Its message will not be reported, so the core will have it sent again on the next connection.
            channel.fail("a receive could not be taken back from " + channel.provider());
            if (states[loan] == State.POSTED && !station.isClosed()) {
                station.reset();
            }
            states[loan] = State.FREE;
        }
        return true;
    }

    private boolean isUnsettled(int loan) {
        return !station.isClosed()
                && (states[loan] == State.POSTED || (states[loan] == State.EARLY && channel.failure == null));
    }

    void onCompletion(Work work, Status status, long bytes) {
        int loan = (int) work.context;
        if (status == Status.OK && bytes >= Wire.PAYLOAD) {
            states[loan] = State.EARLY;
            work.buffer.set(Wire.INT, Wire.ROUTE, channel.number | Wire.LANDED << Wire.KIND_SHIFT);
            work.buffer.set(Wire.INT, Wire.LOAN, loan);
            work.buffer.set(Wire.INT, Wire.LANDED_BYTES, (int) bytes - Wire.PAYLOAD);
            station.onMessage(work.buffer, 0, Wire.LANDED_BYTES + Integer.BYTES);
        } else {
            states[loan] = State.FREE;
            if (status != Status.CANCELLED) {
                channel.fail(channel.provider() + " could not receive a message: " + status);
            }
        }
    }

    /** Learns that a landing has its place in the sequence, and so will be reported. */
    void onInOrder(int loan) {
        states[loan] = State.LANDED;
    }
}
