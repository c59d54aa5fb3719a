package org.batonmpi.cli.bench;

import org.batonmpi.cli.bench.rank.BufferKind;

/**
 * One row of the results.
 *
 * @param netmod {@code auto}, a netmod, or a netmod and its provider as in {@code mxm/ucx}
 */
record Case(Subject subject, long size, BufferKind buffer, String netmod, int ranks) {
    static final String AUTO = "auto";

    private static final long MAX_SIZE = 1L << 30;

    Case {
        Traits traits = subject.traits();
        if (!traits.buffers().contains(buffer)) {
            throw new IllegalArgumentException(subject + " takes the buffers " + traits.buffers() + ", not " + buffer);
        }
        if (subject.isProgram() && size != 0) {
            throw new IllegalArgumentException(subject + " is a whole program, which takes --scale and no size");
        }
        if (subject == Subject.FIRST_USE && netmod.equals(AUTO)) {
            throw new IllegalArgumentException(subject + " needs a netmod's name, not " + AUTO);
        }
        if (traits.countsBytes() ? size % traits.step() != 0 : size == 0) {
            String rule = traits.countsBytes() ? "a multiple of " + traits.step() : "above zero";
            throw new IllegalArgumentException("the size of " + subject + " must be " + rule + ", not " + size);
        }
        int copies = subject.isStream() ? 64 : subject == Subject.STRIDED ? 16 : traits.pair() ? 1 : ranks;
        if (size > MAX_SIZE / Math.max(1, copies)) {
            throw new IllegalArgumentException(subject + " of " + size + " needs a buffer over the limit of 1 GiB");
        }
        int least = subject == Subject.PEER_MEMORY ? 3 : 2;
        if (ranks < least || (traits.pair() && ranks > 2)) {
            String rule = traits.pair() ? "2" : least + " or more";
            throw new IllegalArgumentException(subject + " runs on " + rule + " ranks, not " + ranks);
        }
    }

    /** Returns what a rank is given, and prints before its result. */
    String argument() {
        return subject + ":" + size + ":" + buffer + ":" + netmod.split("/", 2)[0];
    }

    boolean onTcp() {
        return netmod.equals("tcp");
    }

    boolean onSharedMemory() {
        return netmod.equals(AUTO) || netmod.equals("shm");
    }

    /** Returns the row's name, which leaves out what is at its default. */
    String label() {
        StringBuilder label = new StringBuilder(subject.toString());
        if (size > 0 || subject.defaultSize() > 0) {
            label.append(' ').append(subject.traits().countsBytes() ? Sizes.format(size) : Long.toString(size));
        }
        label.append(buffer == subject.traits().buffers().getFirst() ? "" : ", " + buffer);
        label.append(netmod.equals(AUTO) ? "" : ", " + netmod);
        return label.append(ranks == 2 ? "" : ", " + ranks + " ranks").toString();
    }
}
