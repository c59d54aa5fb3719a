package org.batonmpi.netmod.portals4;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ObjLongConsumer;
import org.batonmpi.netmod.portals4.rportals.PortalsPeer;
import org.batonmpi.netmod.portals4.rportals.RPortals;
import org.batonmpi.netmod.portals4.rportals.ReliablePortal;
import org.batonmpi.provider.portals.EventKind;
import org.batonmpi.provider.portals.Limits;
import org.batonmpi.provider.portals.NetworkInterface;
import org.batonmpi.provider.portals.PortalsEvent;
import org.batonmpi.provider.portals.TargetProcess;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.netmod.Connection;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.Offload;
import org.batonmpi.spi.netmod.Remote;
import org.jspecify.annotations.Nullable;

/** One network interface with its portals, shared by all of a process's connections. */
final class PortalsEndpoint implements Endpoint {
    private static final int OVERFLOW_BUFFERS = 4;

    /** An interface that moves only when polled takes little at a time, and small buffers stay in the cache. */
    private static final int MANUAL_BUFFER_BYTES = 96 << 10;

    private static final int AUTONOMOUS_BUFFER_BYTES = 2 << 20;

    /** The entries that are always in use: the overflow buffers, the control portal's and the recovery portals'. */
    private static final int FIXED_ENTRIES = OVERFLOW_BUFFERS + 1 + PutLayout.RELIABLE_PORTALS;

    /** Lent receives get at most half of the other entries, and none if that is fewer than this. */
    private static final int MIN_LOANS = 8;

    final NetworkInterface network;
    final RPortals rportals;
    final ExposedEntries exposedEntries;
    final @Nullable LentEntries lent;
    final SendCounters sendCounters = new SendCounters();
    final long maxMessageSize;

    private final EndpointHost host;
    private final long stallLimitNs;
    private final PortalsCard card;
    private final ReliablePortal data;
    private final ReliablePortal get;
    private final ReliablePortal control;
    private final MemorySegment overflow;
    private final ArrayDeque<PortalsConnection> deferred = new ArrayDeque<>();

    PortalsEndpoint(EndpointHost host, String provider, NetworkInterface network, int originEvents) throws IOException {
        this.host = host;
        this.network = network;
        stallLimitNs = host.settings().number(Setting.LINK_TIMEOUT);
        Limits limits = network.limits();
        require(Limits.ENTRIES, limits.maxEntries(), FIXED_ENTRIES + 1);
        require(Limits.LIST_SIZE, limits.maxListSize(), OVERFLOW_BUFFERS);
        maxMessageSize = limits.maxMessageSize();
        rportals = new RPortals(network, PutLayout.RELIABLE_PORTALS, RPortals.QUEUE_EVENTS, originEvents);
        data = rportals.rportal(PutLayout.DATA);
        get = rportals.rportal(PutLayout.GET);
        control = rportals.rportal(PutLayout.CONTROL);
        int bufferBytes = network.progressesManually() ? MANUAL_BUFFER_BYTES : AUTONOMOUS_BUFFER_BYTES;
        overflow = Arena.ofAuto().allocate((long) OVERFLOW_BUFFERS * bufferBytes, 64);
        data.overflowInto(new Data(overflow, true, null), OVERFLOW_BUFFERS, bufferBytes, PacketSender.MAX_PAYLOAD);
        ReliablePortal.acceptSignals(control.portal(), 0);
        int spare = limits.maxEntries() - FIXED_ENTRIES;
        boolean offloads = network.progressesManually()
                && spare / 2 >= MIN_LOANS
                && Offload.isWanted(host.settings(), network.matchesFaster());
        int lendable = offloads ? Math.min(spare / 2, Offload.MAX_LOANS) : 0;
        lent = offloads ? new LentEntries(data, network.needsNativeMemory(), lendable) : null;
        exposedEntries = new ExposedEntries(get.portal(), Math.min(spare - lendable, limits.maxListSize()));
        int[] portals = {
            data.portal().index(), get.portal().index(), control.portal().index()
        };
        int[] recoveryPortals = {data.recoveryIndex(), get.recoveryIndex(), control.recoveryIndex()};
        card = new PortalsCard(provider, portals, recoveryPortals, network.address());
    }

    @Override
    public byte[] card() {
        return card.encode();
    }

    @Override
    public int cost(Remote peer) {
        PortalsCard theirs = compatibleCard(peer);
        return theirs == null ? NetMod.UNREACHABLE : network.cost(theirs.below(peer));
    }

    @Override
    public Connection connect(Remote remote, Line line) throws IOException {
        PortalsCard theirs = compatibleCard(remote);
        if (theirs == null) {
            PortalsCard other = PortalsCard.decode(remote.card());
            throw new IOException(
                    other == null
                            ? "the peer's portals4 has another wire version"
                            : "the peer's portals4 has the provider " + other.provider() + ", not " + card.provider());
        }
        // The peer exists before the other side knows its number, so a pause cannot miss it.
        AtomicReference<@Nullable PortalsPeer> added = new AtomicReference<>();
        host.exclusively(() -> added.set(rportals.add()));
        PortalsPeer peer = added.get();
        if (peer == null) {
            throw new IOException("portals4 has its limit of " + RPortals.MAX_PEERS + " connections");
        }
        TargetProcess target = null;
        try {
            int remoteNumber = exchangeNumbers(line, peer.number());
            target = network.connect(theirs.below(remote), line);
            PortalsConnection connection = new PortalsConnection(this, peer, target, theirs, remoteNumber);
            host.exclusively(connection::open);
            return connection;
        } catch (IOException | RuntimeException e) {
            host.exclusively(() -> rportals.remove(peer));
            if (target != null) {
                host.exclusively(target::close);
            }
            throw e;
        }
    }

    /**
     * Bookkeeping comes first, so that it is done while waiting rather than between a packet's arrival and the reply.
     * Every packet that has landed is delivered, since the interface is about to acknowledge it.
     */
    @Override
    public int poll() {
        int work = rportals.advance();
        if (exposedEntries.hasWork()) {
            exposedEntries.advance();
        }
        work += network.progress() + rportals.takeSignals();
        for (PortalsEvent event = data.next(); event != null; event = data.next(), work++) {
            if (lent != null) {
                lent.onEvent(event);
            }
            PortalsConnection connection = senderOf(event, PutLayout.packetConnection(event.remoteOffset));
            if (connection != null && !(event.is(EventKind.PUT) && connection.onPacket(event, overflow))) {
                rportals.reject(connection.peer, event);
            }
        }
        for (PortalsEvent event = get.next(); event != null; event = get.next(), work++) {
            PortalsConnection connection = senderOf(event, PutLayout.noticeConnection(event.matchBits));
            if (connection != null && event.is(EventKind.GET)) {
                connection.onGet(event);
            } else if (connection != null) {
                rportals.reject(connection.peer, event);
            }
        }
        for (PortalsEvent event = control.next(); event != null; event = control.next(), work++) {
            PortalsConnection connection = senderOf(event, PutLayout.noticeConnection(event.matchBits));
            if (connection != null && !(event.is(EventKind.PUT) && connection.onNotice(event))) {
                rportals.reject(connection.peer, event);
            }
        }
        return deferred.isEmpty() ? work : work + runDeferred();
    }

    @Override
    public long arm() {
        return deferred.isEmpty() && !exposedEntries.hasWork() ? rportals.arm() : 0;
    }

    @Override
    public void maintain(long nowNs) {
        network.maintain(nowNs);
        rportals.checkQueues();
        rportals.endStalls(nowNs, stallLimitNs);
    }

    @Override
    public void counters(ObjLongConsumer<String> sink) {
        rportals.counters(sink);
        sendCounters.report(sink);
    }

    @Override
    public void close() {
        network.close();
    }

    /** Has the next poll end with {@link PortalsConnection#runDeferred}. */
    void defer(PortalsConnection connection) {
        deferred.addLast(connection);
        host.wake();
    }

    private int runDeferred() {
        // A peer's last acknowledgements and replies count, although it has gone.
        int work = rportals.takeAnswers();
        for (; !deferred.isEmpty(); work++) {
            deferred.removeFirst().runDeferred();
        }
        return work;
    }

    /** Returns the connection that an event concerns, or null if that has been closed or the event names none. */
    private @Nullable PortalsConnection senderOf(PortalsEvent event, int number) {
        if (event.kind() != EventKind.PUT && event.kind() != EventKind.GET) {
            rportals.reject(null, event);
            return null;
        }
        PortalsPeer peer = rportals.find(number);
        return peer != null
                        && peer.listener() instanceof PortalsConnection connection
                        && connection.targetId() == event.initiator
                ? connection
                : null;
    }

    private @Nullable PortalsCard compatibleCard(Remote peer) {
        PortalsCard theirs = PortalsCard.decode(peer.card());
        return theirs != null && theirs.provider().equals(card.provider()) ? theirs : null;
    }

    private static int exchangeNumbers(Line line, int number) throws IOException {
        line.send(ByteBuffer.allocate(Integer.BYTES).putInt(number).array());
        byte[] answer = line.receive();
        if (answer.length != Integer.BYTES) {
            throw new IOException("the peer did not answer with a connection number");
        }
        return ByteBuffer.wrap(answer).getInt();
    }

    private static void require(String variable, int limit, int needed) throws IOException {
        if (limit < needed) {
            throw new IOException(variable + " is " + limit + ", but portals4 needs at least " + needed);
        }
    }
}
