package org.batonmpi.fabric.netmod;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ObjLongConsumer;
import org.batonmpi.provider.fabric.Fabric;
import org.batonmpi.provider.fabric.FabricChannel;
import org.batonmpi.provider.fabric.Medium;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.Remote;

/**
 * An endpoint on the fabrics that its providers can open. Each pair takes the best medium that both have and that
 * reaches.
 *
 * <pre>
 * card: the netmod's wire version | for each Medium, its fabric's wire version or 0 | the netmod's own bytes
 * </pre>
 */
public abstract class FabricEndpoint implements Endpoint {
    private static final int OWN_BYTES = 1 + Medium.values().length;

    /** What the core does for this endpoint. */
    protected final EndpointHost host;

    private final byte wireVersion;
    private final List<Medium> media = new ArrayList<>();
    private final Fabric[] fabrics;

    /** Why the other media could not be opened. */
    private final Set<String> unopened = new LinkedHashSet<>();

    /**
     * Opens the fabrics.
     *
     * @throws IOException if none that the settings allow can be opened
     */
    protected FabricEndpoint(EndpointHost host, ProviderSelector providers, byte wireVersion) throws IOException {
        this.host = host;
        this.wireVersion = wireVersion;
        List<Fabric> opened = new ArrayList<>();
        for (Medium medium : providers.media(host.settings())) {
            try {
                opened.add(providers.of(medium).open(host, medium));
                media.add(medium);
            } catch (IOException e) {
                unopened.add(String.valueOf(e.getMessage()));
            }
        }
        if (opened.isEmpty()) {
            throw new IOException(String.join("; ", unopened));
        }
        fabrics = opened.toArray(new Fabric[0]);
    }

    /** Makes a card that ends with the netmod's own bytes. */
    protected final byte[] card(byte[] own) {
        byte[] card = new byte[OWN_BYTES + own.length];
        card[0] = wireVersion;
        for (int i = 0; i < fabrics.length; i++) {
            card[1 + media.get(i).ordinal()] = fabrics[i].wireVersion();
        }
        System.arraycopy(own, 0, card, OWN_BYTES, own.length);
        return card;
    }

    /** Returns the netmod's own bytes from the card of a reachable peer. */
    protected static byte[] ownBytes(Remote peer) {
        return Arrays.copyOfRange(peer.card(), OWN_BYTES, peer.card().length);
    }

    @Override
    public final int cost(Remote peer) {
        int least = NetMod.UNREACHABLE;
        for (int i = 0; i < fabrics.length; i++) {
            least = Math.min(least, cost(i, peer));
        }
        return least;
    }

    private int cost(int fabric, Remote peer) {
        byte[] card = peer.card();
        Medium medium = media.get(fabric);
        boolean shared = card.length >= OWN_BYTES
                && card[0] == wireVersion
                && card[1 + medium.ordinal()] == fabrics[fabric].wireVersion();
        return shared ? ProviderSelector.cost(medium, peer.sameHost()) : NetMod.UNREACHABLE;
    }

    /** Connects on the first fabric that works, as {@link Endpoint#connect} does. */
    protected final FabricChannel connectChannel(Remote peer, Line line) throws IOException {
        List<String> reasons = new ArrayList<>();
        for (int i = 0; i < fabrics.length; i++) {
            if (cost(i, peer) == NetMod.UNREACHABLE) {
                continue;
            }
            try {
                FabricChannel channel = fabrics[i].connect(peer, line);
                if (!reasons.isEmpty()) {
                    host.notice("using " + channel.provider() + ", because " + String.join("; ", reasons));
                }
                return channel;
            } catch (IOException e) {
                reasons.add(String.valueOf(e.getMessage()));
            }
        }
        throw unreachable(peer, reasons);
    }

    /** Says why no fabric reaches a peer, given the failures of those that were tried. */
    protected final IOException unreachable(Remote peer, List<String> failures) {
        List<String> reasons = new ArrayList<>(failures);
        byte[] card = peer.card();
        if (card.length < OWN_BYTES || card[0] != wireVersion) {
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

    /** Polls every fabric. */
    protected final int pollFabrics() {
        int work = 0;
        for (Fabric fabric : fabrics) {
            work += fabric.poll();
        }
        return work;
    }

    /** Arms every fabric, and returns how long the core may sleep. */
    protected final long armFabrics() {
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
    }

    @Override
    public final void close() {
        for (Fabric fabric : fabrics) {
            fabric.close();
        }
    }
}
