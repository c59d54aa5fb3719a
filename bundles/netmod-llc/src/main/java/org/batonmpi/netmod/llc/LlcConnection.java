package org.batonmpi.netmod.llc;

import java.util.ArrayDeque;
import java.util.HexFormat;
import org.batonmpi.fabric.netmod.FabricConnection;
import org.batonmpi.fabric.netmod.TaggedTransfer;
import org.batonmpi.provider.fabric.CompletionStatus;
import org.batonmpi.provider.fabric.FabricChannel;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.PacketSink;
import org.batonmpi.spi.netmod.Retention;
import org.jspecify.annotations.Nullable;

/**
 * A VC. Packets are unsolicited commands, and payloads are pairs of solicited ones. A command that the channel refuses
 * waits in the VC's back-pressure queue, and later ones of its kind wait behind it.
 */
final class LlcConnection extends FabricConnection {
    /** The size from which a payload is solicited, and above which a packet is not worth copying into the queue. */
    static final int EAGER_LIMIT_BYTES = 12 << 10;

    private final LlcEndpoint endpoint;
    private final byte[] peerRank;
    private final PacketQueue packets = new PacketQueue();
    private final ArrayDeque<TaggedTransfer> commands = new ArrayDeque<>();
    private boolean pressed;
    private boolean closed;

    LlcConnection(LlcEndpoint endpoint, FabricChannel channel, byte[] peerRank) {
        super(channel);
        this.endpoint = endpoint;
        this.peerRank = peerRank;
    }

    @Override
    public boolean trySend(long header, long envelope, Data data, long offset, int length, boolean more) {
        if (receiver == null) {
            return false;
        }
        if (!packets.isEmpty()) {
            packets.drainTo(channel);
        }
        if (packets.isEmpty() && channel.trySend(header, envelope, data, offset, length, more)) {
            return true;
        }
        if (length > EAGER_LIMIT_BYTES || !packets.tryAdd(header, envelope, data, offset, length)) {
            return false;
        }
        endpoint.parked++;
        press();
        return true;
    }

    @Override
    protected void submit(TaggedTransfer request) {
        // Only sends wait their turn: a receive held up behind one could be what the peer's own send needs.
        if ((!commands.isEmpty() && !request.receives()) || !request.tryPost(channel)) {
            if (request.receives()) {
                commands.addFirst(request);
            } else {
                commands.addLast(request);
            }
            press();
        }
    }

    private void press() {
        if (!pressed) {
            pressed = true;
            endpoint.press(this);
        }
    }

    /** Posts what is queued, as far as the channel takes it, and returns how much that was. */
    int relieve() {
        pressed = false;
        int posted = packets.drainTo(channel);
        while (!commands.isEmpty() && commands.getFirst().tryPost(channel)) {
            commands.removeFirst();
            posted++;
        }
        if (!packets.isEmpty() || !commands.isEmpty()) {
            press();
        }
        return posted;
    }

    /** The core terminates a VC only when this holds, so an orderly end drains the queue. */
    @Override
    public boolean isFlushed() {
        return packets.isEmpty() && channel.isFlushed();
    }

    @Override
    public @Nullable Retention retention() {
        Retention sent = channel.retention();
        if (sent == null) {
            return null;
        }
        return new Retention() {
            @Override
            public void recover(PacketSink sink) {
                sent.recover(sink);
                packets.replay(sink);
            }
        };
    }

    @Override
    public long thresholdBytes() {
        return EAGER_LIMIT_BYTES;
    }

    @Override
    public void onCompletion(long context, CompletionStatus status, long length) {
        TaggedTransfer command = requests.find(context);
        if (command == null) {
            return;
        }
        CompletionStatus outcome = command.complete(status, length);
        if (outcome == CompletionStatus.OK) {
            endpoint.events.add(
                    this, command.receives() ? Events.Kind.RECV_MATCHED : Events.Kind.SEND_LEFT, context, "");
        } else {
            onBroken("transfer " + command.transfer() + " ended as " + outcome);
        }
    }

    @Override
    public void onBroken(String reason) {
        endpoint.events.add(this, Events.Kind.TARGET_PROC_FAIL, 0, reason);
    }

    void onEvent(Events.Kind kind, long handle, String reason) {
        if (kind == Events.Kind.TARGET_PROC_FAIL) {
            breakOff(reason + " (LLC rank " + HexFormat.of().formatHex(peerRank) + ")");
            return;
        }
        TaggedTransfer command = requests.find(handle);
        if (command != null && !closed) {
            if (kind == Events.Kind.RECV_MATCHED && command.isDone()) {
                endpoint.solicited++;
            }
            advance(command);
        }
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            receiver = null;
            commands.clear();
            endpoint.forget(this);
            channel.close();
            channel.disconnect();
        }
    }
}
