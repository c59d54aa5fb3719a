package org.batonmpi.fabric.netmod;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjLongConsumer;
import org.batonmpi.provider.fabric.Fabric;
import org.batonmpi.provider.fabric.FabricChannel;
import org.batonmpi.provider.fabric.Medium;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.Remote;

/**
 * The endpoint of the llc and mxm netmods, on the fabrics that their providers can open. Each pair takes the best
 * medium that both have and that reaches.
 *
 * <pre>
 * card: the netmod's wire version | for each Medium, its fabric's wire version or 0
 * </pre>
 */
public class FabricEndpoint implements Endpoint {
    private static final int CARD_BYTES = 1 + Medium.values().length;

    /** For so long after RDMA has failed to reach a peer, the peer costs what the next medium does. */
    private static final long RDMA_RETRY_NS = 60_000_000_000L;

    final long thresholdBytes;
    long payloadsReceived;
    long payloadsQueued;

    private final EndpointHost host;
    private final ProviderSelector providers;
    private final int rdmaCost;
    private final byte wireVersion;
    private final List<Medium> media = new ArrayList<>();
    private final Fabric[] fabrics;

    /** Why the other media could not be opened. */
    private final Set<String> unopened = new LinkedHashSet<>();

    /** When RDMA last failed to reach each peer. */
    private final Map<ProcessId, Long> rdmaFailedNs = new ConcurrentHashMap<>();

    /** The connections whose channels have refused a transfer. */
    private final ArrayDeque<FabricConnection> congested = new ArrayDeque<>();

    /**
     * Opens the fabrics.
     *
     * @param thresholdBytes the size from which a payload is tagged rather than sent as packets
     * @throws IOException if none that the settings allow can be opened
     */
    public FabricEndpoint(EndpointHost host, ProviderSelector providers, byte wireVersion, long thresholdBytes)
            throws IOException {
        this.host = host;
        this.providers = providers;
        rdmaCost = providers.cost(Medium.RDMA, false, host.settings());
        this.thresholdBytes = thresholdBytes;
        this.wireVersion = wireVersion;
        List<Fabric> opened = new ArrayList<>();
        for (Medium medium : providers.media(host.settings())) {
            try {
                opened.add(providers.of(medium).open(host, medium));
                media.add(medium);
            } catch (IOException e) {
                unopened.add(String.valueOf(e.getMessage()));
                if (medium == Medium.RDMA) {
                    noticeNoRdma(host, providers, e);
                }
            }
        }
        if (opened.isEmpty()) {
            throw new IOException(String.join("; ", unopened));
        }
        fabrics = opened.toArray(new Fabric[0]);
    }

    private static void noticeNoRdma(EndpointHost host, ProviderSelector providers, IOException cause) {
        host.notice(providers.netmod() + " cannot use RDMA: " + cause.getMessage());
    }

    @Override
    public final byte[] card() {
        byte[] card = new byte[CARD_BYTES];
        card[0] = wireVersion;
        for (int i = 0; i < fabrics.length; i++) {
            card[1 + media.get(i).ordinal()] = fabrics[i].wireVersion();
        }
        return card;
    }

    @Override
    public final int cost(Remote peer) {
        int least = NetMod.UNREACHABLE;
        for (int i = 0; i < fabrics.length; i++) {
            least = Math.min(least, hasFailed(i, peer) ? NetMod.UNREACHABLE : cost(i, peer));
        }
        return least;
    }

    private int cost(int fabric, Remote peer) {
        byte[] card = peer.card();
        Medium medium = media.get(fabric);
        boolean shared = card.length >= CARD_BYTES
                && card[0] == wireVersion
                && card[1 + medium.ordinal()] == fabrics[fabric].wireVersion();
        if (!shared) {
            return NetMod.UNREACHABLE;
        }
        return medium == Medium.RDMA ? rdmaCost : providers.cost(medium, peer.sameHost(), host.settings());
    }

    /** The last medium is always tried again, since there is nothing to fall back on. */
    private boolean hasFailed(int fabric, Remote peer) {
        Long failedNs =
                media.get(fabric) == Medium.RDMA && fabric + 1 < fabrics.length ? rdmaFailedNs.get(peer.id()) : null;
        return failedNs != null && System.nanoTime() - failedNs < RDMA_RETRY_NS;
    }

    /**
     * Connects on the first fabric that works. But if RDMA fails to reach another host, so does this call, and the cost
     * goes up. The core then tries the other library's RDMA before it comes back for the next fabric.
     */
    @Override
    public Connection connect(Remote peer, Line line) throws IOException {
        List<String> reasons = new ArrayList<>();
        for (int i = 0; i < fabrics.length; i++) {
            if (cost(i, peer) == NetMod.UNREACHABLE) {
                continue;
            }
            boolean rdma = media.get(i) == Medium.RDMA;
            if (rdma && !bothAreWilling(!hasFailed(i, peer), line)) {
                continue;
            }
            try {
                FabricChannel channel = fabrics[i].connect(peer, line);
                if (!reasons.isEmpty()) {
                    host.notice("using " + channel.provider() + ", because " + String.join("; ", reasons));
                }
                return new FabricConnection(this, channel);
            } catch (IOException e) {
                reasons.add(String.valueOf(e.getMessage()));
                if (rdma && !peer.sameHost()) {
                    rdmaFailedNs.put(peer.id(), System.nanoTime());
                    noticeNoRdma(host, providers, e);
                    break;
                }
            }
        }
        throw unreachable(peer, reasons);
    }

    private static boolean bothAreWilling(boolean willing, Line line) throws IOException {
        line.send(new byte[willing ? 1 : 0]);
        return line.receive().length == 1 && willing;
    }

    /** Says why no fabric reaches a peer, given the failures of those that were tried. */
    private IOException unreachable(Remote peer, List<String> failures) {
        List<String> reasons = new ArrayList<>(failures);
        byte[] card = peer.card();
        if (card.length < CARD_BYTES || card[0] != wireVersion) {
            reasons.add("its netmod has another wire version");
        } else {
            for (int i = 0; i < fabrics.length; i++) {
                Medium medium = media.get(i);
                byte theirs = card[1 + medium.ordinal()];
                if (theirs != fabrics[i].wireVersion()) {
                    reasons.add("it has " + (theirs == 0 ? "no" : "another version of the") + " provider for "
                            + medium.label());
                } else if (cost(i, peer) == NetMod.UNREACHABLE) {
                    reasons.add(medium.label() + " does not reach another host");
                }
            }
        }
        reasons.addAll(unopened);
        return new IOException("no fabric reaches rank " + peer.id().rank() + ": " + String.join("; ", reasons));
    }

    @Override
    public final int poll() {
        int work = 0;
        for (Fabric fabric : fabrics) {
            work += fabric.poll();
        }
        return congested.isEmpty() ? work : work + retry();
    }

    private int retry() {
        int work = 0;
        for (int left = congested.size(); left > 0; left--) {
            work += congested.removeFirst().retry();
        }
        return work;
    }

    final void retryLater(FabricConnection connection) {
        congested.addLast(connection);
    }

    final void onClosed(FabricConnection connection, FabricChannel channel) {
        congested.remove(connection);
        disconnect(channel);
    }

    /** Releases a channel whose connection has closed. A subclass may put that off until its last one has. */
    protected void disconnect(FabricChannel channel) {
        channel.disconnect();
    }

    @Override
    public final long arm() {
        if (retry() > 0) {
            return 0;
        }
        long sleepNs = Long.MAX_VALUE;
        for (Fabric fabric : fabrics) {
            sleepNs = Math.min(sleepNs, fabric.arm());
        }
        return sleepNs;
    }

    @Override
    public final void maintain(long nowNs) {
        for (Fabric fabric : fabrics) {
            fabric.maintain(nowNs);
        }
    }

    @Override
    public void counters(ObjLongConsumer<String> sink) {
        Map<String, Long> sums = new TreeMap<>();
        for (Fabric fabric : fabrics) {
            fabric.counters((name, count) -> sums.merge(name, count, Long::sum));
        }
        sums.forEach(sink::accept);
        sink.accept("payloads.received", payloadsReceived);
        sink.accept("payloads.queued", payloadsQueued);
    }

    @Override
    public final void close() {
        for (Fabric fabric : fabrics) {
            fabric.close();
        }
    }
}
