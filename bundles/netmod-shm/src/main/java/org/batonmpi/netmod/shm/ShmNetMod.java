package org.batonmpi.netmod.shm;

import java.io.IOException;
import java.util.List;
import org.batonmpi.link.LinkEndpoint;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.NetModInfo;
import org.batonmpi.spi.netmod.Remote;
import org.osgi.service.component.annotations.Component;

/** Carries packets between the processes of one host, through a pair of rings in shared memory for each two. */
@Component(service = NetMod.class, property = "name=" + ShmNetMod.NAME)
public final class ShmNetMod implements NetMod {
    static final String NAME = "shm";

    /** Makes the netmod. It holds nothing until an endpoint is opened. */
    public ShmNetMod() {}

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public int estimateCost(boolean sameHost, Settings settings) {
        return sameHost ? LinkEndpoint.RING_COST : UNREACHABLE;
    }

    @Override
    public boolean usesSharedMemory() {
        return true;
    }

    @Override
    public NetModInfo describe(Settings settings) {
        String directory = settings.text(Setting.SHM_DIRECTORY);
        java.io.File file = new java.io.File(directory);
        List<String> notes = file.isDirectory() && file.canWrite()
                ? List.of()
                : List.of(directory + " cannot be written; rings go to " + System.getProperty("java.io.tmpdir"));
        return new NetModInfo(true, "shared memory", List.of("LMT by copy ring", "LMT by shared buffers"), notes);
    }

    @Override
    public Endpoint open(EndpointHost host) throws IOException {
        return new LinkEndpoint(host) {
            private final ShmCard card = new ShmCard(ringDirectories());

            @Override
            public byte[] card() {
                return card.bytes();
            }

            @Override
            public int cost(Remote peer) {
                if (!peer.sameHost() || !ShmCard.hasOwnVersion(peer.card())) {
                    return UNREACHABLE;
                }
                if (card.sharesSomethingWith(peer.card())) {
                    return cost(true);
                }
                if (host.settings().text(Setting.NETMOD).equals(NAME)) {
                    host.notice("shm does not reach the ranks in other containers, which share neither the process"
                            + " table nor " + String.join(" nor ", ringDirectories()));
                }
                return UNREACHABLE;
            }

            @Override
            protected int cost(boolean sameHost) {
                return estimateCost(sameHost, host.settings());
            }

            @Override
            public Connection connect(Remote peer, Line line) throws IOException {
                return connectRings(peer, line);
            }
        };
    }
}
