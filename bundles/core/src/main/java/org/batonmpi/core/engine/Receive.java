package org.batonmpi.core.engine;

import org.batonmpi.core.match.Entry;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Operation;
import org.jspecify.annotations.Nullable;

/** A receive or a probe. Pooled. */
final class Receive extends Entry<Receive> {
    enum Kind {
        RECEIVE,
        PROBE,
        CLAIM
    }

    Kind kind = Kind.RECEIVE;
    Operation operation;

    @Nullable
    Vc from;

    Data data = Data.EMPTY;
    long offset;
    long capacity;

    /** Set while a netmod has it. */
    Lending.@Nullable Loan loan;

    Receive(Operation operation) {
        this.operation = operation;
    }
}
