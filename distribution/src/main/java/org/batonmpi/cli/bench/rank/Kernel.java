package org.batonmpi.cli.bench.rank;

import java.util.function.LongToIntFunction;

/**
 * One timed operation.
 *
 * @param out what this rank sends; it may be the same memory as {@code in}
 * @param operations how many messages or calls a step's time is shared between
 * @param expected what a step leaves in each element of {@code in}, counted through all its blocks
 * @param readBack brings what the step wrote elsewhere into {@code in}, for the check
 */
record Kernel(
        MessageBuffer[] out,
        MessageBuffer[] in,
        int operations,
        Runnable step,
        LongToIntFunction expected,
        Runnable readBack,
        Runnable close) {
    static final int UNTOUCHED = 0;
    static final int ANYTHING = -1;

    static Kernel of(MessageBuffer out, MessageBuffer in, int operations, LongToIntFunction expected, Runnable step) {
        return of(new MessageBuffer[] {out}, new MessageBuffer[] {in}, operations, expected, step);
    }

    static Kernel of(
            MessageBuffer[] out, MessageBuffer[] in, int operations, LongToIntFunction expected, Runnable step) {
        return new Kernel(out, in, operations, step, expected, () -> {}, () -> {});
    }

    /** Returns what a rank sends in an element: from 1 to 101, so that it fits a byte and sums are exact. */
    static int pattern(int sender, long element) {
        return (int) ((element * 7 + sender * 13L) % 101) + 1;
    }

    Kernel readingBack(Runnable action) {
        return new Kernel(out, in, operations, step, expected, action, close);
    }

    Kernel closing(Runnable action) {
        return new Kernel(out, in, operations, step, expected, readBack, action);
    }

    void fill(RankCase rankCase) {
        for (MessageBuffer block : in) {
            block.view().fill((byte) UNTOUCHED);
        }
        for (int i = 0; i < out.length; i++) {
            out[i].fill(rankCase.rank(), i * out[i].elements());
        }
    }

    /** Runs one step on fresh buffers, and throws unless every element is as expected. */
    void check(RankCase rankCase) {
        rankCase.toucher().keepValues();
        fill(rankCase);
        rankCase.barrier();
        step.run();
        rankCase.barrier();
        readBack.run();
        long element = 0;
        for (MessageBuffer block : in) {
            for (long i = 0, end = block.elements(); i < end; i++, element++) {
                int wanted = expected.applyAsInt(element);
                if (wanted != ANYTHING && wanted != block.get(i)) {
                    throw new IllegalStateException("wrong payload in " + rankCase.name() + " at rank "
                            + rankCase.rank() + ": element " + element + " is " + block.get(i) + ", not " + wanted);
                }
            }
        }
    }
}
