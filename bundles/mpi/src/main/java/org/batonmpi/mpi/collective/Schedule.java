package org.batonmpi.mpi.collective;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.op.OperandArrays;
import org.batonmpi.mpi.op.Reduction;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** Records the steps of a nonblocking collective, and does each round when the one before has ended. */
final class Schedule extends StepExecutor {
    private final CollectiveState state;
    private final OperandArrays arrays;
    private final Device device;
    private final Operation request;
    private final RoundRunner rounds;

    /** A null ends a round. */
    private final List<@Nullable Runnable> steps = new ArrayList<>();

    private final @Nullable Data[] scratch = new Data[Slot.values().length];

    /** The transfers under way, and one more while a thread is starting them. */
    private final AtomicInteger pending = new AtomicInteger();

    private int next;

    Schedule(CollectiveState state, Operation request) {
        OperandArrays spare = state.spareArrays.getAndSet(null);
        this.state = state;
        this.device = state.channel.device();
        this.request = request;
        this.arrays = spare != null ? spare : new OperandArrays();
        this.rounds = new RoundRunner(state, arrays, this);
    }

    @Override
    void send(Channel channel, int to, Data data, long at, long bytes) {
        int signed = signature;
        steps.add(() -> rounds.send(channel, to, signed, data, at, bytes));
    }

    @Override
    void receive(Channel channel, int from, Data data, long at, long bytes) {
        int expected = signature;
        steps.add(() -> rounds.receive(channel, from, expected, data, at, bytes, false));
    }

    @Override
    void receiveCombining(
            Channel channel, int from, Reduction op, Data own, long ownAt, Data out, long outAt, long bytes) {
        int expected = signature;
        steps.add(() -> {
            Data combiner = rounds.combiner(op, from < channel.rank(), own, ownAt, out, outAt);
            rounds.receive(channel, from, expected, combiner, 0, bytes, false);
        });
    }

    @Override
    void refuseOwn(int sentCode, int expectedCode) {
        steps.add(() -> rounds.refuseOwn(signature, sentCode, expectedCode));
    }

    @Override
    void await() {
        steps.add(null);
    }

    @Override
    void copy(Data from, long at, long bytes, Data to, long toAt, long capacity) {
        steps.add(() -> rounds.copy(from, at, bytes, to, toAt, capacity));
    }

    @Override
    void combine(Reduction op, Data left, long leftAt, Data right, long rightAt, Data out, long outAt, long bytes) {
        steps.add(() -> rounds.combine(op, left, leftAt, right, rightAt, out, outAt, bytes));
    }

    @Override
    Data scratch(Slot slot, long bytes) {
        Data data = scratch[slot.ordinal()];
        if (data == null || Objects.requireNonNull(data.segment()).byteSize() < bytes) {
            data = Data.of(Buffers.allocate(bytes));
            scratch[slot.ordinal()] = data;
        }
        return data;
    }

    @Override
    @Nullable
    Runnable end() {
        rounds.number(state.channel.nextSequence());
        Runnable work = release();
        Operations.begin(request);
        Operations.setResult(request, Device.ANY, Device.ANY, 0);
        advance();
        return work == null
                ? null
                : () -> {
                    if (rounds.failure() == null) {
                        work.run();
                    }
                };
    }

    void onTransferStarting() {
        pending.incrementAndGet();
    }

    void onTransferDone() {
        if (pending.decrementAndGet() == 0) {
            advance();
        }
    }

    private void advance() {
        do {
            if (!rounds.settle()) {
                pending.set(1);
                rounds.awaitReason();
                continue;
            }
            if (next == steps.size()) {
                steps.clear();
                Arrays.fill(scratch, null);
                state.spareArrays.set(arrays);
                device.complete(request, rounds.failure());
                return;
            }
            pending.set(1);
            Runnable step;
            while (next < steps.size() && (step = steps.get(next++)) != null) {
                step.run();
            }
        } while (pending.decrementAndGet() == 0);
    }
}
