package org.batonmpi.jobs.collective;

import java.nio.DoubleBuffer;
import mpi.Datatype;
import mpi.MPI;

/** Doubles in one of the kinds of buffer, with a guard after the last and, if they are spaced, between them. */
final class Numbers {
    private static final double GUARD = -7;
    private static final Datatype SPACED = Datatype.createResized(MPI.DOUBLE, 0, 16);

    static {
        SPACED.commit();
    }

    enum Kind {
        ARRAY,
        BUFFER,
        SPACED
    }

    final Object buffer;
    final Datatype type;
    private final DoubleBuffer view;
    private final int step;

    Numbers(Kind kind, double[] values) {
        step = kind == Kind.SPACED ? 2 : 1;
        int capacity = step * values.length + 1;
        view = kind == Kind.BUFFER ? MPI.newDoubleBuffer(capacity) : DoubleBuffer.allocate(capacity);
        buffer = kind == Kind.BUFFER ? view : view.array();
        type = kind == Kind.SPACED ? SPACED : MPI.DOUBLE;
        for (int i = 0; i < capacity; i++) {
            view.put(i, i % step == 0 && i / step < values.length ? values[i / step] : GUARD);
        }
    }

    /** Checks that it starts with these very bits, and that the guards stand. */
    void expect(double[] values, String what) {
        for (int i = 0; i < view.capacity(); i++) {
            boolean guard = i % step != 0 || i == view.capacity() - 1;
            if ((guard || i / step < values.length) && view.get(i) != (guard ? GUARD : values[i / step])) {
                throw new AssertionError(what + ": element " + i + " is " + view.get(i));
            }
        }
    }
}
