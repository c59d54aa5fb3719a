package org.batonmpi.core.message;

import org.batonmpi.core.lmt.IncomingPayload;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** A message that did not go straight into its receive. Pooled. */
final class IncomingMessage extends IncomingPayload implements Holder {
    enum Stage {
        /** Nobody has asked for its payload. */
        ANNOUNCED,
        ARRIVING,
        /** No more of it will arrive. */
        WHOLE
    }

    Inbox inbox;
    Stage stage = Stage.WHOLE;
    long header;
    long envelope;
    long length;

    /** Whether nobody will receive it. */
    boolean dropped;

    /** Where the bytes go, if they began to arrive before a receive matched. */
    @Nullable
    Data buffer;

    @Nullable
    Receive receive;

    IncomingMessage(Inbox inbox) {
        this.inbox = inbox;
    }

    @Override
    public Inbox inbox() {
        return inbox;
    }

    @Override
    protected void onTransferred() {
        inbox.onWhole(this);
    }
}
