package org.batonmpi.link;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.batonmpi.jit.DontInline;
import org.batonmpi.link.control.SocketLine;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.Remote;

/**
 * Makes the links of one endpoint, and does its polling and sleeping. Each method is called as the method of that name
 * in {@link Endpoint} is: connecting and closing without the engine's lock, and the rest with it.
 */
public class LinkSet {
    /** Changes when links of two builds could no longer talk. It belongs in the endpoint's card. */
    public static final byte WIRE_VERSION = 3;

    /** Up to this many streams are simply read; with more, one call of the selector finds those worth reading. */
    private static final int FEW_STREAMS = 2;

    private static final Consumer<SelectionKey> MARK = new Consumer<>() {
        @Override
        public void accept(SelectionKey key) {
            ((Link) key.attachment()).readable = true;
        }
    };

    final EndpointHost host;
    /** For bytes whose value does not matter. */
    final ByteBuffer scratch = ByteBuffer.allocateDirect(4 << 10);

    final BulkCopier copier;

    long bells;

    private final Selector selector;
    private final ClosingSockets closingSockets = new ClosingSockets(scratch);
    // Replaced rather than changed, so that a link can leave during a poll.
    private RingLink[] rings = new RingLink[0];
    private StreamLink[] streams = new StreamLink[0];

    /** Makes an empty set. */
    public LinkSet(EndpointHost host) throws IOException {
        this.host = host;
        copier = new BulkCopier(new Executor() {
            @Override
            public void execute(Runnable task) {
                host.defer(task);
            }
        });
        selector = Selector.open();
    }

    /** Returns the directories in which the file of a pair of rings may be made, the best first. */
    public final List<String> ringDirectories() {
        return List.of(host.settings().text(Setting.SHM_DIRECTORY), System.getProperty("java.io.tmpdir"));
    }

    /** Connects by rings if the two processes can map the same memory, else by TCP. It detaches the line. */
    public final Link connectCheapest(Remote peer, Line line) throws IOException {
        Link link = peer.sameHost() ? new RingSetup(this, line).connect(peer.dialled()) : null;
        return link != null ? link : connectStream(line);
    }

    /**
     * Connects by rings. It detaches the line.
     *
     * @throws IOException on both sides, if they can map no memory in common
     */
    public final Link connectRings(Remote peer, Line line) throws IOException {
        RingSetup setup = new RingSetup(this, line);
        Link link = setup.connect(peer.dialled());
        if (link == null) {
            throw new IOException("no memory is shared with rank " + peer.id().rank() + ": " + setup.reasons());
        }
        return link;
    }

    /** Connects by TCP, on the line's own socket. */
    @SuppressWarnings("MustBeClosedChecker") // The link closes its arena.
    public final Link connectStream(Line line) throws IOException {
        return new StreamLink(this, line.detach(), Arena.ofShared());
    }

    /** See {@link Endpoint#poll}. */
    @DontInline
    public final int poll() {
        int work = 0;
        for (RingLink ring : rings) {
            work += ring.poll();
        }
        return streams.length == 0 ? work : work + pollStreams();
    }

    @DontInline
    private int pollStreams() {
        boolean few = streams.length <= FEW_STREAMS;
        if (!few) {
            select();
        }
        int work = 0;
        for (StreamLink stream : streams) {
            work += stream.poll(few);
        }
        return work;
    }

    /** See {@link Endpoint#arm}. */
    public final long arm() {
        drainDoorbells();
        long nowNs = System.nanoTime();
        long sleepNs = Long.MAX_VALUE;
        for (RingLink ring : rings) {
            sleepNs = Math.min(sleepNs, ring.arm(nowNs));
        }
        for (StreamLink stream : streams) {
            sleepNs = Math.min(sleepNs, stream.arm());
        }
        return sleepNs;
    }

    /** See {@link Endpoint#maintain}. */
    public final void maintain(long nowNs) {
        if (drainDoorbells()) {
            // The bell may have been meant for a thread that is still asleep.
            host.wake();
        }
        for (StreamLink stream : streams) {
            stream.maintain();
        }
        closingSockets.sweep(System.nanoTime());
    }

    /** Reports how often a peer had to be woken from its sleep, and how many bytes {@code memcpy} has sent. */
    public final void counters(ObjLongConsumer<String> sink) {
        sink.accept("wakeups", bells);
        sink.accept("memcpy.bytes", copier.nativeBytes());
    }

    /** Releases the set, whose links have been closed. */
    public final void close() {
        SocketLine.closeQuietly(selector);
        closingSockets.finish();
    }

    final SelectionKey register(Link link) throws IOException {
        return link.socket.register(selector, SelectionKey.OP_READ, link);
    }

    final void add(Link link) {
        if (link instanceof RingLink ring) {
            rings = with(rings, ring);
        } else {
            streams = with(streams, (StreamLink) link);
        }
    }

    final void remove(Link link) {
        rings = without(rings, link);
        streams = without(streams, link);
        // Makes the selector let go of the link's descriptor.
        select();
    }

    /** Tells the peer at once that this side has closed. */
    final void closeSocket(SocketChannel socket, boolean lingers) {
        try {
            socket.shutdownOutput();
            if (lingers) {
                closingSockets.add(socket);
                return;
            }
        } catch (IOException e) {
            // The peer has closed first.
        }
        SocketLine.closeQuietly(socket);
    }

    private boolean drainDoorbells() {
        boolean heard = false;
        if (rings.length > 0) {
            select();
            for (RingLink ring : rings) {
                if (ring.readable) {
                    ring.drainDoorbell();
                    heard = true;
                }
            }
        }
        return heard;
    }

    private void select() {
        try {
            selector.selectNow(MARK);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static <T> T[] with(T[] links, T link) {
        T[] more = Arrays.copyOf(links, links.length + 1);
        more[links.length] = link;
        return more;
    }

    private static <T> T[] without(T[] links, Link link) {
        List<T> rest = new ArrayList<>(Arrays.asList(links));
        return rest.remove(link) ? rest.toArray(Arrays.copyOf(links, 0)) : links;
    }
}
