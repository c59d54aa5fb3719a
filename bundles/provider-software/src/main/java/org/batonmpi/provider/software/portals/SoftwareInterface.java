package org.batonmpi.provider.software.portals;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.batonmpi.provider.portals.EventQueue;
import org.batonmpi.provider.portals.Limits;
import org.batonmpi.provider.portals.MemoryDescriptor;
import org.batonmpi.provider.portals.NetworkInterface;
import org.batonmpi.provider.portals.Portal;
import org.batonmpi.provider.portals.ReturnCode;
import org.batonmpi.provider.portals.TargetProcess;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.Remote;
import org.jspecify.annotations.Nullable;

/** A network interface that does its work in {@link #progress}, with one link to each target. */
final class SoftwareInterface implements NetworkInterface {
    /** The most frames of one long transfer that a turn of progress sends. */
    static final int FRAMES_PER_TURN = 8;

    /** The bytes after which a turn stops taking frames, so that they are still in the cache when they are read. */
    private static final int BYTES_PER_TURN = 24 << 10;

    private static final long FULL_LINK_RETRY_NS = 100_000;

    final InterfaceResources resources;

    private final Endpoint links;
    private final @Nullable SoftwarePortal[] portals = new SoftwarePortal[PortalsFrame.PORTALS];
    private final AtomicLong targetIds = new AtomicLong();
    private SoftwareTarget[] targets = {};
    private int portalCount;
    private int bytesWanted;
    private boolean wasIdle;

    SoftwareInterface(Endpoint links, Limits limits) {
        this.links = links;
        resources = new InterfaceResources(limits);
    }

    /** Tells whether the bytes lie inside contiguous memory. */
    static boolean holds(Data data, long offset, long length) {
        MemorySegment segment = data.segment();
        return segment != null && (offset | length) >= 0 && length <= segment.byteSize() - offset;
    }

    @Override
    public Limits limits() {
        return resources.limits;
    }

    @Override
    public boolean needsNativeMemory() {
        return false;
    }

    @Override
    public boolean progressesManually() {
        return true;
    }

    @Override
    public byte[] address() {
        return links.card();
    }

    @Override
    public int cost(Remote peer) {
        return SoftwarePortals.costOver(links.cost(peer));
    }

    @Override
    public TargetProcess connect(Remote peer, Line line) throws IOException {
        return new SoftwareTarget(this, links.connect(peer, line), targetIds.incrementAndGet());
    }

    @Override
    public EventQueue allocateQueue(int count) {
        return new SoftwareQueue(count);
    }

    @Override
    public Portal allocatePortal(EventQueue queue, boolean flowControl) throws IOException {
        (portalCount < portals.length ? ReturnCode.OK : ReturnCode.PT_FULL).check("PtlPTAlloc");
        SoftwarePortal portal = new SoftwarePortal(portalCount, (SoftwareQueue) queue, flowControl, resources);
        portals[portalCount++] = portal;
        return portal;
    }

    @Override
    public MemoryDescriptor bind(EventQueue queue) {
        return new SoftwareDescriptor((SoftwareQueue) queue, limits().maxMessageSize());
    }

    @Override
    public int progress() {
        if (targets.length == 0) {
            return 0;
        }
        int sent = sendOutput(false);
        // The first frame after a lull is probably awaited, and looking for a second would delay it.
        bytesWanted = wasIdle ? 0 : BYTES_PER_TURN;
        int polled = links.poll();
        wasIdle = polled == 0;
        return sent + polled;
    }

    @Override
    public long arm() {
        if (targets.length == 0) {
            return Long.MAX_VALUE;
        }
        if (sendOutput(true) > 0) {
            return 0;
        }
        long limitNs = links.arm();
        for (SoftwareTarget target : targets) {
            limitNs = target.hasOutput() ? Math.min(limitNs, FULL_LINK_RETRY_NS) : limitNs;
        }
        return limitNs;
    }

    @Override
    public void maintain(long nowNs) {
        links.maintain(nowNs);
    }

    @Override
    public void close() {
        links.close();
    }

    @Nullable
    SoftwarePortal portal(int index) {
        return portals[index];
    }

    /** Counts a frame that has been taken, and tells whether this turn should take another. */
    boolean wantsMore(int length) {
        bytesWanted -= length;
        return bytesWanted > 0;
    }

    void attach(SoftwareTarget target) {
        targets = Arrays.copyOf(targets, targets.length + 1);
        targets[targets.length - 1] = target;
    }

    void detach(SoftwareTarget target) {
        List<SoftwareTarget> rest = new ArrayList<>(Arrays.asList(targets));
        rest.remove(target);
        targets = rest.toArray(new SoftwareTarget[0]);
    }

    private int sendOutput(boolean all) {
        int frames = 0;
        for (SoftwareTarget target : targets) {
            if (target.hasOutput()) {
                frames += target.sendOutput(all);
            }
        }
        return frames;
    }
}
