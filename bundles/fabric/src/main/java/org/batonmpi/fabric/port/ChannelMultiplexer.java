package org.batonmpi.fabric.port;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.batonmpi.provider.fabric.CompletionStatus;
import org.batonmpi.provider.fabric.FabricChannel;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.netmod.Remote;
import org.jspecify.annotations.Nullable;

/**
 * A port and the channels on it. It is closed with its last channel, and takes no new ones once many have come and
 * gone: libraries forget a peer reliably only by closing. The engine's lock guards it.
 */
final class ChannelMultiplexer implements NativePort.PortCallbacks, RegistrationCache.Registrar {
    private static final int MAX_CLOSED_CHANNELS = 32;
    private static final int MAX_CHANNELS = 1 << (NativePort.PAYLOAD_TAG_BITS - FabricChannel.TAG_BITS);
    private static final long MAX_REGISTERED_BYTES = 4L << 30;
    private static final int FENCE_ROUNDS = 2_000;

    final NativeFabric fabric;
    final NativePort port;

    /** Present if its channels offer receive offload. */
    final @Nullable UnexpectedReceiver unexpected;

    /** Whether listeners may be called now. */
    boolean delivering;

    /** Whether some channel has something to do that no event of the port will bring up. */
    boolean hasDeferredWork;

    private final Arena arena;
    private final RegistrationCache registrations;
    private final List<WorkRequest> workRequests = new ArrayList<>();
    private final ArrayDeque<WorkRequest> idle = new ArrayDeque<>();
    private final ArrayDeque<WorkRequest> finished = new ArrayDeque<>();

    /** By number. No number is used twice, so that a late message finds nobody. */
    private final List<@Nullable PortChannel> channels = new ArrayList<>();

    /** Each gets one channel at most: UCX would confuse two between the same ports. */
    private final Set<ProcessId> connectedPeers = new HashSet<>();

    private int openChannels;
    private int events;
    private boolean retired;
    private boolean closed;

    @SuppressWarnings("MustBeClosedChecker") // The arena closes with the last channel.
    ChannelMultiplexer(NativeFabric fabric, NativePort.PortFactory portFactory) throws IOException {
        this.fabric = fabric;
        long registeredBytes = Math.min(MAX_REGISTERED_BYTES, LockedMemory.limitBytes() / 4);
        port = portFactory.open(this);
        registrations = new RegistrationCache(this, registeredBytes);
        arena = Arena.ofShared();
        unexpected = fabric.wantsOffload && port.takesLoans() ? new UnexpectedReceiver(this) : null;
    }

    boolean takesChannelTo(Remote peer) {
        return !retired
                && channels.size() < MAX_CHANNELS
                && !connectedPeers.contains(peer.id())
                && channels.size() - openChannels < MAX_CLOSED_CHANNELS;
    }

    void retire() {
        retired = true;
    }

    boolean isClosed() {
        return closed;
    }

    PortChannel newChannel(Remote peer) {
        PortChannel channel = new PortChannel(this, channels.size(), peer.sameHost());
        channels.add(channel);
        connectedPeers.add(peer.id());
        openChannels++;
        return channel;
    }

    /** Forgets a closed channel, and closes the port after the last. */
    void release(PortChannel channel) {
        channels.set(channel.number, null);
        if (--openChannels == 0) {
            fabric.remove(this);
            fabric.host.defer(shut());
        }
    }

    /** Takes it out of use, once it has no channel, and returns the slow work of releasing it. */
    Runnable shut() {
        boolean open = !closed;
        closed = true;
        return new Runnable() {
            @Override
            public void run() {
                if (open) {
                    port.close();
                }
                arena.close();
            }
        };
    }

    /** Has the program's memory registered for a work request, until that ends or {@link #unregister}. */
    void register(WorkRequest workRequest, Data data, long offset, long length) throws IOException {
        workRequest.registered = length == 0 ? null : registrations.acquire(data, offset, length);
    }

    static void unregister(WorkRequest workRequest) {
        if (workRequest.registered != null) {
            workRequest.registered.release();
            workRequest.registered = null;
        }
    }

    long registeredBytes() {
        return closed ? 0 : registrations.bytes();
    }

    @Override
    public long register(long address, long length) throws IOException {
        long handle = port.register(address, length);
        fabric.registrations += handle == 0 ? 0 : 1;
        return handle;
    }

    @Override
    public void deregister(long handle) {
        port.deregister(handle);
    }

    /** Returns a work request that nobody has. It stays so until {@link #assign}. */
    WorkRequest peekIdle() {
        WorkRequest workRequest = idle.peekLast();
        if (workRequest == null) {
            workRequest = new WorkRequest();
            workRequests.add(workRequest);
            idle.addLast(workRequest);
        }
        return workRequest;
    }

    MemorySegment bufferOf(WorkRequest workRequest) {
        if (workRequest.buffer.byteSize() == 0) {
            workRequest.buffer = arena.allocate(port.maxMessageBytes(), 64);
        }
        return workRequest.buffer;
    }

    void assign(PortChannel channel, @Nullable Data data, long context) {
        WorkRequest workRequest = idle.removeLast();
        workRequest.channel = channel;
        workRequest.data = data;
        workRequest.context = context;
    }

    int poll() {
        events = 0;
        // A listener may withdraw a lent receive, which needs progress, and so cannot be called from inside it.
        delivering = unexpected == null;
        try {
            progress();
        } finally {
            delivering = false;
        }
        if (hasDeferredWork) {
            runDeferred();
        }
        return events;
    }

    private void runDeferred() {
        hasDeferredWork = false;
        for (int left = finished.size(); left > 0; left--) {
            WorkRequest workRequest = finished.removeFirst();
            PortChannel channel = Objects.requireNonNull(workRequest.channel);
            recycle(workRequest);
            channel.report(workRequest.context, workRequest.status, workRequest.bytes);
            events++;
        }
        for (int i = 0; i < channels.size(); i++) {
            PortChannel channel = channels.get(i);
            if (channel != null) {
                events += channel.runDeferred();
            }
        }
    }

    /** Makes progress. Outside a poll, what arrives is kept for the next. */
    void progress() {
        if (closed) {
            return;
        }
        if (unexpected == null) {
            port.progress();
            return;
        }
        try {
            unexpected.collect();
        } catch (IOException e) {
            failAll("failed: " + NativeFabric.reason(e));
        }
    }

    /** Returns when the library can no longer touch a closed channel's payloads. */
    void fence(PortChannel channel) {
        for (WorkRequest workRequest : workRequests) {
            if (workRequest.channel == channel && workRequest.receives && !finished.contains(workRequest)) {
                port.cancel(workRequest);
            }
        }
        // A fetch that has begun finishes by itself. Dropping the peer aborts the rest, where the library can.
        awaitPayloads(channel);
        channel.dropPeer();
        awaitPayloads(channel);
        if (channel.payloads > 0) {
            reset();
        }
        fabric.host.wake();
    }

    private void awaitPayloads(PortChannel channel) {
        for (int round = 0; channel.payloads > 0 && round < FENCE_ROUNDS; round++) {
            port.progress();
        }
    }

    /** Closes the port under all its channels, which is the one fence that every library has. */
    void reset() {
        closed = true;
        retired = true;
        port.close();
        fabric.resets++;
        for (WorkRequest workRequest : workRequests) {
            workRequest.data = null;
        }
        failAll("was reset to stop a transfer on another connection");
    }

    void failAll(String whatHappened) {
        for (PortChannel channel : channels) {
            if (channel != null) {
                channel.fail(port.description() + " " + whatHappened);
            }
        }
    }

    void maintain(long nowNs) {
        if (!closed) {
            registrations.sweep();
        }
        for (int i = 0; i < channels.size(); i++) {
            PortChannel channel = channels.get(i);
            if (channel != null) {
                channel.maintain(nowNs);
            }
        }
    }

    void announceSleep() {
        for (int i = 0; i < channels.size(); i++) {
            PortChannel channel = channels.get(i);
            if (channel != null) {
                channel.announceSleep();
            }
        }
    }

    @Override
    public void onMessage(MemorySegment memory, long offset, int bytes) {
        if (bytes < MessageLayout.PAYLOAD) {
            return;
        }
        int route = memory.get(MessageLayout.INT, offset + MessageLayout.ROUTE);
        int number = route & MessageLayout.CHANNEL_MASK;
        PortChannel channel = number < channels.size() ? channels.get(number) : null;
        if (channel == null) {
            return;
        }
        if (route >>> MessageLayout.KIND_SHIFT != MessageLayout.SLEEP) {
            events++;
        }
        try {
            if (!channel.offer(memory, offset, bytes)) {
                fabric.reordered++;
            }
        } catch (Throwable e) {
            // The heap or the stack may be full, so this only stores. The port goes on with its other messages.
            channel.deliveryFailure = e;
            hasDeferredWork = true;
        }
    }

    @Override
    public void onCompletion(WorkRequest workRequest, CompletionStatus status, long bytes) {
        if (unexpected != null && unexpected.tryTake(workRequest, status, bytes)) {
            return;
        }
        PortChannel channel = Objects.requireNonNull(workRequest.channel);
        if (workRequest.lent) {
            channel.payloads--;
            Objects.requireNonNull(channel.offload()).onCompletion(workRequest, status, bytes);
            recycle(workRequest);
        } else if (workRequest.data == null) {
            events++;
            recycle(workRequest);
            channel.onMessageSent(status);
        } else {
            channel.payloads--;
            workRequest.status = status;
            workRequest.bytes = bytes;
            finished.addLast(workRequest);
            hasDeferredWork = true;
        }
    }

    @Override
    public void onPeerError(long peer, String reason) {
        for (PortChannel channel : channels) {
            if (channel != null && channel.isTo(peer)) {
                channel.fail(reason);
            }
        }
    }

    @Override
    public void onUpcallFailure(Throwable cause) {
        failAll("may have lost a message: " + cause);
    }

    private void recycle(WorkRequest workRequest) {
        unregister(workRequest);
        workRequest.channel = null;
        workRequest.data = null;
        workRequest.receives = false;
        workRequest.lent = false;
        idle.addLast(workRequest);
    }
}
