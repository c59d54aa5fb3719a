package org.batonmpi.cli.bench;

import java.util.List;
import org.batonmpi.cli.bench.rank.BufferKind;

/**
 * How a {@link Subject} is run.
 *
 * @param buffers the kinds that it takes, the default first
 * @param step what its size must be a multiple of, or zero if the size counts things other than bytes
 * @param pair whether it needs exactly two ranks
 * @param twin whether the C twin has it
 * @param portable whether it runs on other Java libraries
 * @param ownJob whether it needs JVMs that have run nothing else
 */
record Traits(
        List<BufferKind> buffers, int step, boolean pair, boolean twin, boolean portable, boolean ownJob, String unit) {
    static final Traits CORE = new Traits(List.of(BufferKind.values()), 1, true, true, true, false, "us");
    static final Traits PAIR =
            CORE.only(BufferKind.ARRAY, BufferKind.DIRECT, BufferKind.PLAIN, BufferKind.HEAP, BufferKind.SEGMENT);
    static final Traits GROUP = PAIR.onAnyRanks();
    static final Traits SUM = GROUP.inStepsOf(Double.BYTES);
    static final Traits WINDOW =
            new Traits(List.of(BufferKind.DIRECT, BufferKind.PLAIN), 1, true, true, false, false, "us");
    static final Traits OWN = new Traits(PAIR.buffers, 1, true, false, false, false, "us");
    static final Traits COLD = PAIR.withoutTwin().alone("ms");

    Traits only(BufferKind... kinds) {
        return new Traits(List.of(kinds), step, pair, twin, portable, ownJob, unit);
    }

    Traits inStepsOf(int bytes) {
        return new Traits(buffers, bytes, pair, twin, portable, ownJob, unit);
    }

    Traits counted() {
        return inStepsOf(0);
    }

    Traits onAnyRanks() {
        return new Traits(buffers, step, false, twin, portable, ownJob, unit);
    }

    Traits withoutTwin() {
        return new Traits(buffers, step, pair, false, portable, ownJob, unit);
    }

    Traits alone(String measuredIn) {
        return new Traits(buffers, step, pair, twin, portable, true, measuredIn);
    }

    boolean countsBytes() {
        return step > 0;
    }
}
