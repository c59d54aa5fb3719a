package org.batonmpi.fabric.port;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.ObjLongConsumer;
import org.batonmpi.provider.fabric.CompletionStatus;
import org.batonmpi.provider.fabric.Fabric;
import org.batonmpi.provider.fabric.FabricChannel;
import org.batonmpi.provider.fabric.Medium;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.Offload;
import org.batonmpi.spi.netmod.Remote;
import org.jspecify.annotations.Nullable;

/**
 * A fabric on a native library's {@link NativePort}, which is opened for the first channel and closed after the last.
 */
public final class NativeFabric implements Fabric {
    /** A doorbell announces most messages, but not the steps of a library's own protocols. */
    private static final long MAX_SLEEP_NS = 1_000_000;

    final EndpointHost host;
    final String library;
    final List<KernelResource> needs;
    final Selector selector;
    final ByteBuffer scratch = ByteBuffer.allocateDirect(64);
    final long linkTimeoutNs;
    final boolean wantsOffload;
    long reordered;
    long resets;
    long registrations;

    private final NativePort.PortFactory portFactory;
    private final ReentrantLock opening = new ReentrantLock();
    private ChannelMultiplexer[] multiplexers = new ChannelMultiplexer[0];

    /** A port that has been opened ahead of the first channel. */
    private volatile @Nullable ChannelMultiplexer unused;

    private NativeFabric(
            EndpointHost host, NativePort.PortFactory portFactory, String library, List<KernelResource> needs)
            throws IOException {
        this.library = library;
        this.needs = List.copyOf(needs);
        this.host = host;
        this.portFactory = portFactory;
        linkTimeoutNs = host.settings().number(Setting.LINK_TIMEOUT);
        wantsOffload = Offload.isWanted(host.settings(), false);
        selector = Selector.open();
    }

    /**
     * Makes a fabric. One for RDMA opens its first port at once, since many that are present do not open.
     *
     * @param library the library's name, for users
     * @param sharedMemoryNeeds what a peer must share with this process, if the medium is shared memory
     */
    public static NativeFabric open(
            EndpointHost host,
            Medium medium,
            NativePort.PortFactory portFactory,
            String library,
            List<KernelResource> sharedMemoryNeeds)
            throws IOException {
        NativeFabric fabric = new NativeFabric(
                host, portFactory, library, medium == Medium.SHARED_MEMORY ? sharedMemoryNeeds : List.of());
        try {
            fabric.unused = medium == Medium.RDMA ? new ChannelMultiplexer(fabric, portFactory) : null;
            return fabric;
        } catch (IOException | RuntimeException e) {
            fabric.close();
            throw e;
        }
    }

    /** Opens a port and closes it again, and returns its description. */
    public static String probe(NativePort.PortFactory portFactory) throws IOException {
        NativePort port = portFactory.open(new NativePort.PortCallbacks() {
            @Override
            public void onMessage(MemorySegment memory, long offset, int bytes) {}

            @Override
            public void onCompletion(WorkRequest workRequest, CompletionStatus status, long bytes) {}

            @Override
            public void onPeerError(long peer, String reason) {}

            @Override
            public void onUpcallFailure(Throwable cause) {}
        });
        port.close();
        return port.description();
    }

    static String reason(IOException cause) {
        return cause.getMessage() != null ? cause.getMessage() : cause.toString();
    }

    @Override
    public byte wireVersion() {
        return MessageLayout.VERSION;
    }

    @Override
    public FabricChannel connect(Remote peer, Line line) throws IOException {
        return new ChannelConnector(this, line).connect(peer);
    }

    PortChannel newChannel(Remote peer) throws IOException {
        CompletableFuture<PortChannel> made = new CompletableFuture<>();
        opening.lock();
        try {
            host.exclusively(() -> {
                if (multiplexers.length > 0 && multiplexers[multiplexers.length - 1].takesChannelTo(peer)) {
                    made.complete(multiplexers[multiplexers.length - 1].newChannel(peer));
                }
            });
            if (!made.isDone()) {
                ChannelMultiplexer multiplexer = unused != null ? unused : new ChannelMultiplexer(this, portFactory);
                unused = null;
                host.exclusively(() -> {
                    multiplexers = Arrays.copyOf(multiplexers, multiplexers.length + 1);
                    multiplexers[multiplexers.length - 1] = multiplexer;
                    made.complete(multiplexer.newChannel(peer));
                });
            }
        } finally {
            opening.unlock();
        }
        return made.join();
    }

    void remove(ChannelMultiplexer multiplexer) {
        List<ChannelMultiplexer> rest = new ArrayList<>(Arrays.asList(multiplexers));
        rest.remove(multiplexer);
        multiplexers = rest.toArray(new ChannelMultiplexer[0]);
    }

    @Override
    public int poll() {
        int work = 0;
        for (ChannelMultiplexer multiplexer : multiplexers) {
            work += multiplexer.poll();
        }
        return work;
    }

    @Override
    public long arm() {
        if (multiplexers.length == 0) {
            return Long.MAX_VALUE;
        }
        boolean busy = drainDoorbells();
        for (ChannelMultiplexer multiplexer : multiplexers) {
            multiplexer.announceSleep();
            busy |= multiplexer.hasDeferredWork;
        }
        return busy ? 0 : MAX_SLEEP_NS;
    }

    @Override
    public void maintain(long nowNs) {
        if (multiplexers.length > 0 && drainDoorbells()) {
            host.wake();
        }
        for (ChannelMultiplexer multiplexer : multiplexers) {
            multiplexer.maintain(nowNs);
        }
    }

    /** Empties the sockets that are readable, and lets go of the closed ones. */
    boolean drainDoorbells() {
        try {
            return selector.selectNow(key -> ((PortChannel) key.attachment()).drainDoorbell()) > 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void counters(ObjLongConsumer<String> sink) {
        sink.accept("reordered", reordered);
        sink.accept("resets", resets);
        sink.accept("registrations", registrations);
        long bytes = 0;
        for (ChannelMultiplexer multiplexer : multiplexers) {
            bytes += multiplexer.registeredBytes();
        }
        sink.accept("registered.bytes", bytes);
    }

    @Override
    public void close() {
        ChannelMultiplexer first = unused;
        if (first != null) {
            first.shut().run();
        }
        try {
            selector.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
