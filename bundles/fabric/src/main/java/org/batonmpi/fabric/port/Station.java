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
import org.batonmpi.provider.fabric.Status;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.netmod.Remote;
import org.jspecify.annotations.Nullable;

/**
 * A port and the channels on it. It is closed with its last channel, and takes no new ones once it has been soiled by
 * many that came and went: libraries forget a peer reliably only by closing. The engine's lock guards it.
 */
final class Station implements Port.Events {
    private static final int MOST_DEPARTED = 32;
    private static final int FENCE_ROUNDS = 2_000;

    final NativeFabric fabric;
    final Port port;

    /** Present if its channels offer receive offload. */
    final @Nullable Strays strays;

    /** Whether listeners may be called now. */
    boolean delivering;

    /** Whether some channel has something to do that no event of the port will bring up. */
    boolean unsettled;

    private final Arena arena;
    private final List<Work> works = new ArrayList<>();
    private final ArrayDeque<Work> idle = new ArrayDeque<>();
    private final ArrayDeque<Work> finished = new ArrayDeque<>();

    /** By number. No number is used twice, so that a late message finds nobody. */
    private final List<@Nullable PortChannel> channels = new ArrayList<>();

    /** Each gets one channel at most: UCX would confuse two between the same ports. */
    private final Set<ProcessId> met = new HashSet<>();

    private int users;
    private int events;
    private boolean retired;
    private boolean closed;

    @SuppressWarnings("MustBeClosedChecker") // The arena closes with the last channel.
    Station(NativeFabric fabric, Port.Opener opener) throws IOException {
        this.fabric = fabric;
        port = opener.open(this);
        arena = Arena.ofShared();
        strays = fabric.wantsOffload && port.takesLoans() ? new Strays(this) : null;
    }

    boolean takesChannelTo(Remote peer) {
        return !retired && !met.contains(peer.id()) && channels.size() - users < MOST_DEPARTED;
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
        met.add(peer.id());
        users++;
        return channel;
    }

    /** Forgets a closed channel, and closes the port after the last. */
    void release(PortChannel channel) {
        channels.set(channel.number, null);
        if (--users > 0) {
            return;
        }
        fabric.remove(this);
        boolean open = !closed;
        closed = true;
        fabric.host.defer(new Runnable() {
            @Override
            public void run() {
                if (open) {
                    port.close();
                }
                arena.close();
            }
        });
    }

    /** Returns work that nobody has. It stays so until {@link #assign}. */
    Work peekIdle() {
        Work work = idle.peekLast();
        if (work == null) {
            work = new Work();
            works.add(work);
            idle.addLast(work);
        }
        return work;
    }

    MemorySegment bufferOf(Work work) {
        if (work.buffer.byteSize() == 0) {
            work.buffer = arena.allocate(port.maxMessageBytes(), 64);
        }
        return work.buffer;
    }

    void assign(PortChannel channel, @Nullable Data data, long context) {
        Work work = idle.removeLast();
        work.channel = channel;
        work.data = data;
        work.context = context;
    }

    int poll() {
        events = 0;
        // A listener may withdraw a lent receive, which needs progress, and so cannot be called from inside it.
        delivering = strays == null;
        try {
            progress();
        } finally {
            delivering = false;
        }
        if (unsettled) {
            settle();
        }
        return events;
    }

    private void settle() {
        unsettled = false;
        for (int left = finished.size(); left > 0; left--) {
            Work work = finished.removeFirst();
            PortChannel channel = Objects.requireNonNull(work.channel);
            recycle(work);
            channel.report(work.context, work.status, work.bytes);
            events++;
        }
        for (int i = 0; i < channels.size(); i++) {
            PortChannel channel = channels.get(i);
            if (channel != null) {
                events += channel.settle();
            }
        }
    }

    /** Makes progress. Outside a poll, what arrives is kept for the next. */
    void progress() {
        if (closed) {
            return;
        }
        if (strays == null) {
            port.progress();
            return;
        }
        try {
            strays.collect();
        } catch (IOException e) {
            failAll("failed: " + NativeFabric.reason(e));
        }
    }

    /** Returns when the library can no longer touch a closed channel's payloads. */
    void fence(PortChannel channel) {
        for (Work work : works) {
            if (work.channel == channel && work.receives && !finished.contains(work)) {
                port.cancel(work);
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
        for (Work work : works) {
            work.data = null;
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
        for (int i = 0; i < channels.size(); i++) {
            PortChannel channel = channels.get(i);
            if (channel != null) {
                channel.maintain(nowNs);
            }
        }
    }

    void announceNap() {
        for (int i = 0; i < channels.size(); i++) {
            PortChannel channel = channels.get(i);
            if (channel != null) {
                channel.announceNap();
            }
        }
    }

    @Override
    public void onMessage(MemorySegment memory, long offset, int bytes) {
        if (bytes < Wire.PAYLOAD) {
            return;
        }
        int route = memory.get(Wire.INT, offset + Wire.ROUTE);
        int number = route & Wire.CHANNEL_MASK;
        PortChannel channel = number < channels.size() ? channels.get(number) : null;
        if (channel == null) {
            return;
        }
        if (route >>> Wire.KIND_SHIFT != Wire.NAP) {
            events++;
        }
        try {
            if (!channel.offer(memory, offset, bytes)) {
                fabric.reordered++;
            }
        } catch (RuntimeException | Error e) {
            // This may be an upcall, from which a throw would end the JVM.
            channel.fail("a message could not be delivered: " + e);
        }
    }

    @Override
    public void onCompletion(Work work, Status status, long bytes) {
        if (strays != null && strays.tryTake(work, status, bytes)) {
            return;
        }
        PortChannel channel = Objects.requireNonNull(work.channel);
        if (work.lent) {
            channel.payloads--;
            Objects.requireNonNull(channel.offload()).onCompletion(work, status, bytes);
            recycle(work);
        } else if (work.data == null) {
            events++;
            recycle(work);
            channel.onMessageLeft(status);
        } else {
            channel.payloads--;
            work.status = status;
            work.bytes = bytes;
            finished.addLast(work);
            unsettled = true;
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

    private void recycle(Work work) {
        work.channel = null;
        work.data = null;
        work.receives = false;
        work.lent = false;
        idle.addLast(work);
    }
}
