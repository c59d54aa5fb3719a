package org.batonmpi.core.engine;

import org.batonmpi.core.match.Node;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Operation;
import org.jspecify.annotations.Nullable;

/** A send that could not end within its call. Pooled. */
final class Send {
    final Node<Send> node = new Node<>(this);
    Vc vc;
    Operation operation;
    Data data = Data.EMPTY;
    long offset;
    long length;
    long envelope;
    int source;
    int signature;
    boolean synchronous;

    /** Its number in the stream, or -1 while none of it is there. */
    long id;
    /** The next byte to send, and the end of those asked for. */
    long position;

    long end;
    boolean awaitsAck;
    boolean awaitsCancel;

    /** The path that the payload is asked for on, and how. */
    @Nullable
    Path path;

    int mode;
    boolean serving;
    long transfer;
    final RemoteBuffer target = new RemoteBuffer();

    Send(Vc vc, Operation operation) {
        this.vc = vc;
        this.operation = operation;
    }
}
