package org.batonmpi.fabric.port;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.batonmpi.provider.fabric.FabricChannel;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.netmod.Remote;
import org.jspecify.annotations.Nullable;

/**
 * Connects a channel: the two sides swap addresses, connect their ports, and pass a message each way, which shows that
 * the library really reaches. After each step they tell each other how it went, so that both succeed or both fail.
 */
final class ChannelConnector {
    private static final long REACH_TIMEOUT_NS = 10_000_000_000L;
    private static final long PAUSE_NS = 50_000;
    private static final byte SUCCEEDED = 1;
    private static final byte FAILED = 0;

    private final NativeFabric fabric;
    private final Line line;
    private volatile boolean reached;
    private volatile @Nullable String failure;

    ChannelConnector(NativeFabric fabric, Line line) {
        this.fabric = fabric;
        this.line = line;
    }

    FabricChannel connect(Remote peer) throws IOException {
        compareKernelResources();
        PortChannel channel;
        try {
            channel = fabric.newChannel(peer);
        } catch (IOException e) {
            failure = NativeFabric.reason(e);
            exchange(new byte[0]);
            throw e;
        }
        try {
            exchangeAddresses(channel);
            probeReach(channel);
            Doorbell doorbell = new Doorbell(line.detach(), fabric.scratch);
            fabric.host.exclusively(() -> channel.attach(doorbell));
            return channel;
        } catch (IOException | RuntimeException e) {
            fabric.host.exclusively(channel::abandon);
            throw e;
        }
    }

    /**
     * Comes before the library is given the peer, since one may crash or wait for ever on a peer that it cannot see.
     */
    private void compareKernelResources() throws IOException {
        if (fabric.needs.isEmpty()) {
            return;
        }
        List<String> own = new ArrayList<>();
        try {
            for (KernelResource resource : fabric.needs) {
                own.add(resource.identity());
            }
        } catch (IOException e) {
            failure = "cannot tell what the two ranks share: " + e;
        }
        ByteBuffer answer = exchange(String.join("\n", own).getBytes(StandardCharsets.UTF_8));
        List<String> theirs =
                StandardCharsets.UTF_8.decode(answer).toString().lines().toList();
        List<String> missing = new ArrayList<>();
        for (int i = 0; i < own.size(); i++) {
            if (i >= theirs.size() || !own.get(i).equals(theirs.get(i))) {
                missing.add(fabric.needs.get(i).label);
            }
        }
        if (!missing.isEmpty()) {
            throw new IOException(
                    fabric.library + "'s shared memory needs the two ranks to share " + String.join(" and ", missing));
        }
    }

    private void exchangeAddresses(PortChannel channel) throws IOException {
        byte[] own = channel.address();
        ByteBuffer theirs = exchange(ByteBuffer.allocate(2 * Integer.BYTES + Long.BYTES + 1 + own.length)
                .putInt(channel.number)
                .putInt(channel.firstSequence)
                .putLong(channel.maxTaggedBytes())
                .put((byte) (channel.offload() == null ? 0 : 1))
                .put(own)
                .array());
        int number = theirs.getInt();
        int sequence = theirs.getInt();
        long maxTaggedBytes = theirs.getLong();
        boolean lends = theirs.get() != 0;
        byte[] address = new byte[theirs.remaining()];
        theirs.get(address);
        fabric.host.exclusively(() -> {
            channel.connectPeer(address, number, sequence, maxTaggedBytes, lends);
            failure = channel.failure;
        });
        exchange(new byte[0]);
    }

    private void probeReach(PortChannel channel) throws IOException {
        Runnable step = () -> {
            reached = channel.probeReach();
            failure = channel.failure;
        };
        long startNs = System.nanoTime();
        fabric.host.exclusively(step);
        while (!reached && failure == null) {
            LockSupport.parkNanos(PAUSE_NS);
            fabric.host.exclusively(step);
            if (!reached && System.nanoTime() - startNs > REACH_TIMEOUT_NS) {
                failure = channel.provider() + " got no answer from the peer";
            }
        }
        // Messages for other channels may have been taken in meanwhile.
        fabric.host.wake();
        exchange(new byte[0]);
    }

    /** Sends the body, or this side's failure, and returns the peer's body unless either has failed. */
    private ByteBuffer exchange(byte[] body) throws IOException {
        String own = failure;
        byte[] content = own == null ? body : own.getBytes(StandardCharsets.UTF_8);
        line.send(ByteBuffer.allocate(1 + content.length)
                .put(own == null ? SUCCEEDED : FAILED)
                .put(content)
                .array());
        ByteBuffer theirs = ByteBuffer.wrap(line.receive());
        if (own != null) {
            throw new IOException(own);
        }
        if (theirs.get() != SUCCEEDED) {
            throw new IOException("at the peer, " + StandardCharsets.UTF_8.decode(theirs));
        }
        return theirs;
    }
}
