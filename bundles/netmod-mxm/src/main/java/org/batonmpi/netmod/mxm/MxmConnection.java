package org.batonmpi.netmod.mxm;

import java.util.ArrayDeque;
import org.batonmpi.fabric.netmod.FabricConnection;
import org.batonmpi.fabric.netmod.TaggedTransfer;
import org.batonmpi.provider.fabric.CompletionStatus;
import org.batonmpi.provider.fabric.FabricChannel;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.Retention;
import org.jspecify.annotations.Nullable;

/** Packets are active messages, which the fabric keeps in order. Large payloads go through the matched queue. */
final class MxmConnection extends FabricConnection {
    private final MxmEndpoint endpoint;
    private final ArrayDeque<TaggedTransfer> refused = new ArrayDeque<>();
    private boolean closed;

    MxmConnection(MxmEndpoint endpoint, FabricChannel channel) {
        super(channel);
        this.endpoint = endpoint;
    }

    @Override
    public boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more) {
        return channel.trySend(header, envelope, data, offset, length, more);
    }

    @Override
    public boolean isFlushed() {
        return channel.isFlushed();
    }

    @Override
    public @Nullable Retention retention() {
        return channel.retention();
    }

    @Override
    public long thresholdBytes() {
        return endpoint.thresholdBytes;
    }

    @Override
    protected void submit(TaggedTransfer request) {
        if (!request.tryPost(channel)) {
            if (refused.isEmpty()) {
                endpoint.stall(this);
            }
            refused.addLast(request);
        }
    }

    /** Offers the refused requests again, and returns how many were taken. */
    int retry() {
        int taken = 0;
        while (!refused.isEmpty() && refused.getFirst().tryPost(channel)) {
            refused.removeFirst();
            taken++;
        }
        if (!refused.isEmpty()) {
            endpoint.stall(this);
        }
        return taken;
    }

    @Override
    public void onCompletion(long context, CompletionStatus status, long length) {
        TaggedTransfer request = requests.find(context);
        if (request == null) {
            return;
        }
        CompletionStatus outcome = request.complete(status, length);
        if (outcome != CompletionStatus.OK) {
            breakOff("transfer " + request.transfer() + " ended as " + outcome + " (" + errorClass(outcome) + ")");
            return;
        }
        if (request.receives() && request.isDone()) {
            endpoint.payloads++;
        }
        advance(request);
    }

    /** Returns the MPI error class of a status. The core cancels no transfer, so a cancelled one has lost its peer. */
    static String errorClass(CompletionStatus status) {
        return switch (status) {
            case OK -> "MPI_SUCCESS";
            case TRUNCATED -> "MPI_ERR_TRUNCATE";
            case CANCELLED, UNREACHABLE -> "MPI_ERR_PROC_FAILED";
            case FAILED -> "MPI_ERR_INTERN";
        };
    }

    @Override
    public void onBroken(String reason) {
        breakOff(reason);
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            receiver = null;
            refused.clear();
            channel.close();
            endpoint.onClosed(this, channel);
        }
    }
}
