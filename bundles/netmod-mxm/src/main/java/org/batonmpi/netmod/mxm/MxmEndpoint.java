package org.batonmpi.netmod.mxm;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjLongConsumer;
import org.batonmpi.fabric.netmod.FabricEndpoint;
import org.batonmpi.fabric.netmod.ProviderSelector;
import org.batonmpi.provider.fabric.FabricChannel;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.Remote;

/**
 * The one endpoint of a process. Packets are active messages, and large payloads go through the matched queue. It adds
 * MXM's bulk connect and bulk disconnect to what every fabric endpoint does.
 */
final class MxmEndpoint extends FabricEndpoint {
    private static final byte WIRE_VERSION = 1;

    private final boolean connectsInBulk;
    private final boolean disconnectsInBulk;
    private final List<FabricChannel> closed = new ArrayList<>();
    private final AtomicInteger open = new AtomicInteger();

    MxmEndpoint(EndpointHost host, ProviderSelector providers) throws IOException {
        super(host, providers, WIRE_VERSION, host.settings().number(MxmSettings.THRESHOLD));
        connectsInBulk = host.settings().isOn(MxmSettings.BULK_CONNECT);
        disconnectsInBulk = host.settings().isOn(MxmSettings.BULK_DISCONNECT);
    }

    @Override
    public boolean connectsInBulk() {
        return connectsInBulk;
    }

    @Override
    public Connection connect(Remote peer, Line line) throws IOException {
        Connection connection = super.connect(peer, line);
        open.incrementAndGet();
        return connection;
    }

    @Override
    protected void disconnect(FabricChannel channel) {
        closed.add(channel);
        if (open.decrementAndGet() == 0 || !disconnectsInBulk) {
            for (FabricChannel each : closed) {
                each.disconnect();
            }
            closed.clear();
        }
    }

    @Override
    public void counters(ObjLongConsumer<String> sink) {
        super.counters(sink);
        sink.accept("awaiting disconnect", closed.size());
    }
}
