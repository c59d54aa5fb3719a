package org.batonmpi.netmod.mxm;

import java.io.IOException;
import java.util.ArrayDeque;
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

/** The one endpoint of a process, with a connection for each peer. */
final class MxmEndpoint extends FabricEndpoint {
    private static final byte WIRE_VERSION = 1;

    final long thresholdBytes;
    long payloads;

    private final boolean disconnectsInBulk;
    private final List<FabricChannel> closed = new ArrayList<>();
    private final AtomicInteger open = new AtomicInteger();

    /** The connections with requests that their channels have refused. */
    private final ArrayDeque<MxmConnection> stalled = new ArrayDeque<>();

    MxmEndpoint(EndpointHost host, ProviderSelector providers) throws IOException {
        super(host, providers, WIRE_VERSION);
        thresholdBytes = host.settings().number(MxmSettings.THRESHOLD);
        disconnectsInBulk = host.settings().isOn(MxmSettings.BULK_DISCONNECT);
    }

    @Override
    public byte[] card() {
        return card(new byte[0]);
    }

    @Override
    public boolean connectsInBulk() {
        return host.settings().isOn(MxmSettings.BULK_CONNECT);
    }

    @Override
    public Connection connect(Remote peer, Line line) throws IOException {
        FabricChannel channel = connectChannel(peer, line);
        open.incrementAndGet();
        return new MxmConnection(this, channel);
    }

    @Override
    public int poll() {
        int work = pollFabrics();
        return stalled.isEmpty() ? work : work + retry();
    }

    @Override
    public long arm() {
        return retry() > 0 ? 0 : armFabrics();
    }

    private int retry() {
        int work = 0;
        for (int left = stalled.size(); left > 0; left--) {
            work += stalled.removeFirst().retry();
        }
        return work;
    }

    void stall(MxmConnection connection) {
        stalled.addLast(connection);
    }

    void onClosed(MxmConnection connection, FabricChannel channel) {
        stalled.remove(connection);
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
        sink.accept("matched", payloads);
        sink.accept("awaiting disconnect", closed.size());
    }
}
