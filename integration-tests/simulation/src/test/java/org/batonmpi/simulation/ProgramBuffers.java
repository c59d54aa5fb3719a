package org.batonmpi.simulation;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.Random;
import org.batonmpi.link.memory.SharedFile;
import org.batonmpi.spi.Data;

/** The programs' memory: heap arrays, real shared memory, and buffers that are not contiguous. */
final class ProgramBuffers {
    static final int MAX_MESSAGE_BYTES = 300 << 10;
    private static final int NOISE_BYTES = 1 << 20;
    private static final int SHARED_BYTES = 16 << 20;
    private static final byte UNTOUCHED = 0x5A;

    /** Every message is a slice of this, and so is the start of the shared file. */
    static final MemorySegment NOISE = MemorySegment.ofArray(new byte[NOISE_BYTES]);

    private static final SharedFile FILE;
    private static final Data SHARED;

    static {
        try {
            byte[] noise = new byte[NOISE_BYTES];
            new Random(1).nextBytes(noise);
            NOISE.copyFrom(MemorySegment.ofArray(noise));
            FILE = SharedFile.create(Path.of(System.getProperty("java.io.tmpdir")), SHARED_BYTES);
            SHARED = new Data(FILE.map(Arena.global()).copyFrom(NOISE), true, FILE.region());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A receive's buffer, with a guard byte behind it. */
    record ReceiveBuffer(Data data, long offset, MemorySegment memory) {
        boolean holds(long noiseOffset, long length) {
            return MemorySegment.mismatch(memory, 0, length, NOISE, noiseOffset, noiseOffset + length) < 0
                    && memory.get(ValueLayout.JAVA_BYTE, length) == UNTOUCHED;
        }
    }

    private final Simulation simulation;
    private final boolean shares;
    private long sharedUsed = NOISE_BYTES;

    ProgramBuffers(Simulation simulation) {
        this.simulation = simulation;
        shares = simulation.oneIn(6);
    }

    int noiseOffset() {
        return simulation.random.nextInt(NOISE_BYTES - MAX_MESSAGE_BYTES);
    }

    Data source() {
        return shares && !simulation.oneIn(3) ? SHARED : simulation.oneIn(3) ? new Scattered(NOISE) : Data.of(NOISE);
    }

    ReceiveBuffer target(int capacity) {
        if (shares && !simulation.oneIn(3) && sharedUsed + capacity < SHARED_BYTES) {
            long offset = sharedUsed;
            sharedUsed += capacity + 1;
            return new ReceiveBuffer(
                    SHARED,
                    offset,
                    SHARED.segment().asSlice(offset, capacity + 1).fill(UNTOUCHED));
        }
        MemorySegment memory = MemorySegment.ofArray(new byte[capacity + 1]).fill(UNTOUCHED);
        return new ReceiveBuffer(
                simulation.oneIn(simulation.lends ? 10 : 3) ? new Scattered(memory) : Data.of(memory), 0, memory);
    }

    /** Checks what {@link Data#scatter} promises. */
    private static final class Scattered extends Data {
        private final MemorySegment memory;
        private long next;

        Scattered(MemorySegment memory) {
            this.memory = memory;
        }

        @Override
        protected void gather(long position, MemorySegment target, long targetOffset, long length) {
            MemorySegment.copy(memory, position, target, targetOffset, length);
        }

        @Override
        protected void scatter(long position, MemorySegment source, long sourceOffset, long length) {
            assertTrue(position == next && position % 64 == 0, "a piece is out of order");
            next += length;
            MemorySegment.copy(source, sourceOffset, memory, position, length);
        }
    }
}
