package org.batonmpi.fabric.port;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.batonmpi.provider.fabric.Channel;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.netmod.Remote;
import org.jspecify.annotations.Nullable;

/**
 * Connects a channel: the two sides swap addresses, aim at each other, and pass a message each way, which shows that
 * the library really reaches. After each step they swap verdicts, so that both succeed or both fail.
 */
final class Meeting {
    private static final long GREETING_NS = 10_000_000_000L;
    private static final long PAUSE_NS = 50_000;
    private static final byte WELL = 1;
    private static final byte ILL = 0;

    private final NativeFabric fabric;
    private final Line line;
    private volatile boolean greeted;
    private volatile @Nullable String failure;

    Meeting(NativeFabric fabric, Line line) {
        this.fabric = fabric;
        this.line = line;
    }

    Channel connect(Remote peer) throws IOException {
        compareFacilities();
        PortChannel channel;
        try {
            channel = fabric.newChannel(peer);
        } catch (IOException e) {
            failure = NativeFabric.reason(e);
            exchange(new byte[0]);
            throw e;
        }
        try {
            introduce(channel);
            greet(channel);
            Doorbell doorbell = new Doorbell(line.detach(), fabric.scratch);
            fabric.host.exclusively(() -> channel.attach(doorbell));
            return channel;
        } catch (IOException | RuntimeException e) {
            fabric.host.exclusively(channel::abandon);
            throw e;
        }
    }

    /** Comes before the library is given the peer, since one may crash or wait for ever on a peer that it cannot see. */
    private void compareFacilities() throws IOException {
        if (fabric.needs.isEmpty()) {
            return;
        }
        List<String> own = new ArrayList<>();
        try {
            for (Facility facility : fabric.needs) {
                own.add(facility.identity());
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

    private void introduce(PortChannel channel) throws IOException {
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
            channel.aim(address, number, sequence, maxTaggedBytes, lends);
            failure = channel.failure;
        });
        exchange(new byte[0]);
    }

    private void greet(PortChannel channel) throws IOException {
        Runnable step = () -> {
            greeted = channel.greet();
            failure = channel.failure;
        };
        long startNs = System.nanoTime();
        fabric.host.exclusively(step);
        while (!greeted && failure == null) {
            LockSupport.parkNanos(PAUSE_NS);
            fabric.host.exclusively(step);
            if (!greeted && System.nanoTime() - startNs > GREETING_NS) {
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
                .put(own == null ? WELL : ILL)
                .put(content)
                .array());
        ByteBuffer theirs = ByteBuffer.wrap(line.receive());
        if (own != null) {
            throw new IOException(own);
        }
        if (theirs.get() != WELL) {
            throw new IOException("at the peer, " + StandardCharsets.UTF_8.decode(theirs));
        }
        return theirs;
    }
}
