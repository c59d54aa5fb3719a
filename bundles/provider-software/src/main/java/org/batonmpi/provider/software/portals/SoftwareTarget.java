package org.batonmpi.provider.software.portals;

import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import org.batonmpi.provider.portals.TargetProcess;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Receiver;
import org.jspecify.annotations.Nullable;

/** A peer at the end of one link. */
final class SoftwareTarget implements TargetProcess, Receiver {
    final Initiator initiator;

    private final SoftwareInterface network;
    private final Connection link;
    private final long id;
    private final FrameSender sender;
    private final Responder responder;
    private @Nullable Consumer<String> onLost;
    private boolean closed;

    SoftwareTarget(SoftwareInterface network, Connection link, long id) {
        this.network = network;
        this.link = link;
        this.id = id;
        sender = new FrameSender(link);
        initiator = new Initiator(sender);
        responder = new Responder(network, sender, id);
    }

    @Override
    public long id() {
        return id;
    }

    @Override
    public String description() {
        return "software Portals over " + link.provider();
    }

    @Override
    public int maxVolatileSize() {
        return initiator.maxWholePut();
    }

    @Override
    public void open(Consumer<String> onLost) {
        this.onLost = onLost;
        link.start(this);
        network.attach(this);
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            try {
                if (isReachable()) {
                    sender.sendAnswers(true);
                }
                abandon();
            } finally {
                network.detach(this);
                link.close();
            }
        }
    }

    @Override
    public boolean onPacket(long word, long second, MemorySegment payload, long offset, int length) {
        if (isReachable()) {
            try {
                take(word, second, payload, offset, length);
            } catch (RuntimeException e) {
                onBroken("a frame could not be taken: " + e);
            }
        }
        return network.wantsMore(length);
    }

    @Override
    public void onPayload(long transfer) {
        onBroken("the link reported a transfer that nobody asked for");
    }

    @Override
    public void onBroken(String reason) {
        Consumer<String> listener = onLost;
        if (listener != null) {
            abandon();
            listener.accept(reason);
        }
    }

    boolean isReachable() {
        return onLost != null;
    }

    /** Tells whether it has something to send that no new operation will carry. */
    boolean hasOutput() {
        return isReachable() && (sender.owesAnswers() || responder.isReplying() || initiator.isStreaming());
    }

    /** Sends it, and returns the number of frames. Acknowledgements may wait for company unless {@code all} is set. */
    int sendOutput(boolean all) {
        return responder.reply() + initiator.stream() + sender.sendAnswers(all);
    }

    private void take(long word, long second, MemorySegment payload, long offset, int length) {
        initiator.onAcks(PortalsFrame.acks(word));
        switch (PortalsFrame.kind(word)) {
            case PortalsFrame.PUT -> responder.onPut(word, second, payload, offset, length);
            case PortalsFrame.PUT_START -> responder.onPutStart(word, second, payload, offset);
            case PortalsFrame.PUT_DATA -> responder.onPutData(payload, offset, length);
            case PortalsFrame.GET -> responder.onGet(word, second, payload, offset);
            case PortalsFrame.REPLY_DATA -> initiator.onReplyData(payload, offset, length);
            case PortalsFrame.REPLY_END -> {
                initiator.onReplyData(payload, offset, length);
                initiator.onReplyEnd(PortalsFrame.failure(word));
            }
            case PortalsFrame.PUT_RESULT -> {
                initiator.onAcks(PortalsFrame.offset(word));
                initiator.onPutResult(PortalsFrame.failure(word), second);
            }
            default -> {}
        }
    }

    private void abandon() {
        onLost = null;
        initiator.abandon();
        responder.abandon();
    }
}
