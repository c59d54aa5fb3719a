package org.batonmpi.cli.bench.rank;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import mpi.MPI;
import mpi.Win;

/** Rank 0 reaches into rank 1's window under {@code lockAll}, and flushes after each operation. */
final class OneSidedKernels {
    private final Toucher toucher;
    private final boolean origin;
    private final MessageBuffer out;
    private final MessageBuffer in;
    private final ByteBuffer from;
    private final ByteBuffer to;
    private final MessageBuffer memory;
    private final Win window;
    private long additions;

    OneSidedKernels(RankCase rankCase) {
        toucher = rankCase.toucher();
        origin = rankCase.rank() == 0;
        out = rankCase.block();
        in = rankCase.block();
        from = (ByteBuffer) out.buffer();
        to = (ByteBuffer) in.buffer();
        int bytes = (int) rankCase.size();
        if (rankCase.kind() == BufferKind.DIRECT) {
            window = new Win(bytes, 1, MPI.INFO_NULL, MPI.COMM_WORLD, MPI.newByteBuffer(0), Win.FLAVOR_PRIVATE);
            memory = new MessageBuffer(
                    window.getBuffer(),
                    window.getBuffer(),
                    MemorySegment.ofBuffer(window.getBuffer()),
                    in.count(),
                    in.type());
        } else {
            memory = rankCase.block();
            window = new Win((ByteBuffer) memory.buffer(), bytes, 1, MPI.INFO_NULL, MPI.COMM_WORLD);
        }
        memory.fill(rankCase.rank(), 0);
        window.lockAll(0);
        window.sync();
    }

    Kernel put() {
        return kernel(0, this::putOnce).readingBack(this::getOnce);
    }

    Kernel get() {
        return kernel(1, this::getOnce);
    }

    Kernel fetchAndAdd() {
        memory.view().fill((byte) 0);
        window.sync();
        LongBuffer one = MPI.newLongBuffer(1).put(0, 1);
        LongBuffer fetched = MPI.newLongBuffer(1);
        Runnable step = () -> {
            if (origin) {
                window.fetchAndOp(one, fetched, MPI.LONG, 1, 0, MPI.SUM);
                window.flush(1);
            }
            additions++;
        };
        return Kernel.of(out, in, 1, i -> Kernel.UNTOUCHED, step)
                .readingBack(() -> {
                    if (origin && fetched.get(0) != additions - 1) {
                        throw new IllegalStateException("fetched " + fetched.get(0) + " in addition " + additions);
                    }
                })
                .closing(this::close);
    }

    private Kernel kernel(int writer, Runnable step) {
        return Kernel.of(out, in, 1, i -> origin ? Kernel.pattern(writer, i) : Kernel.UNTOUCHED, step)
                .closing(this::close);
    }

    private void putOnce() {
        if (origin) {
            toucher.write(out);
            window.put(from, out.count(), out.type(), 1, 0, out.count(), out.type());
            window.flush(1);
        }
    }

    private void getOnce() {
        if (origin) {
            window.get(to, in.count(), in.type(), 1, 0, in.count(), in.type());
            window.flush(1);
            toucher.read(in);
        }
    }

    private void close() {
        window.unlockAll();
        window.free();
    }
}
