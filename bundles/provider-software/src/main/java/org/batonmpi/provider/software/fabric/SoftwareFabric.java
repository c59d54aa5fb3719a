package org.batonmpi.provider.software.fabric;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.ObjLongConsumer;
import org.batonmpi.link.LinkSet;
import org.batonmpi.provider.fabric.Fabric;
import org.batonmpi.provider.fabric.FabricChannel;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.Offload;
import org.batonmpi.spi.netmod.Remote;
import org.jspecify.annotations.Nullable;

/** A set of links, each of which is a channel. */
final class SoftwareFabric implements Fabric {
    private static final int FRAME_VERSION = 1;

    /** A message is copied once out of the link whoever matches it, so lending saves nothing. */
    private static final boolean MATCHES_FASTER = false;

    private final LinkSet links;

    /** The channels that have payloads to push or completions to report. */
    private final ArrayDeque<SoftwareChannel> busy = new ArrayDeque<>();

    /** The lent receives, if offload is on. */
    final @Nullable MatchedQueue lent;

    SoftwareFabric(EndpointHost host) throws IOException {
        lent = Offload.isWanted(host.settings(), MATCHES_FASTER) ? new MatchedQueue() : null;
        links = new LinkSet(host);
    }

    @Override
    public byte wireVersion() {
        return (byte) (FRAME_VERSION << 4 | LinkSet.WIRE_VERSION);
    }

    @Override
    public FabricChannel connect(Remote peer, Line line) throws IOException {
        long own = ThreadLocalRandom.current().nextLong();
        line.send(ByteBuffer.allocate(Long.BYTES).putLong(own).array());
        long escape = own + ByteBuffer.wrap(line.receive()).getLong();
        return new SoftwareChannel(this, links.connectCheapest(peer, line), escape);
    }

    void schedule(SoftwareChannel channel) {
        busy.addLast(channel);
    }

    @Override
    public int poll() {
        int work = links.poll();
        for (int left = busy.size(); left > 0; left--) {
            work += busy.removeFirst().work();
        }
        return work;
    }

    @Override
    public long arm() {
        for (SoftwareChannel channel : busy) {
            if (channel.hasWork()) {
                return 0;
            }
        }
        return links.arm();
    }

    @Override
    public void maintain(long nowNs) {
        links.maintain(nowNs);
    }

    @Override
    public void counters(ObjLongConsumer<String> sink) {
        links.counters(sink);
    }

    @Override
    public void close() {
        links.close();
    }
}
