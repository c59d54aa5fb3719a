package org.batonmpi.provider.libportals;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.batonmpi.provider.libportals.PortalsLibrary.PortalsFunction;
import org.batonmpi.provider.portals.EventQueue;
import org.batonmpi.provider.portals.Limits;
import org.batonmpi.provider.portals.MemoryDescriptor;
import org.batonmpi.provider.portals.NetworkInterface;
import org.batonmpi.provider.portals.Portal;
import org.batonmpi.provider.portals.TargetProcess;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.Remote;

/**
 * A share of the process's one native interface. The reference library cannot be started twice, so closing releases
 * the portals, descriptors and queues, and leaves the interface itself for the next user.
 */
final class NativeInterface implements NetworkInterface {
    private static final int FEW = 1024;
    private static final int PORTAL_INDICES = 63;
    private static final long SLEEP_NS = 1_000_000;
    private static final long DRAIN_NS = 1_000_000_000;

    /** Interfaces that the library would not let go of. It may still use their memory, so that is never freed. */
    private static final Queue<NativeInterface> STUCK = new ConcurrentLinkedQueue<>();

    final PortalsLibrary library;
    final long handle;
    final ExposedMemory exposed = new ExposedMemory();

    /** Where a call leaves its result. */
    final MemorySegment result = Arena.ofAuto().allocate(ValueLayout.JAVA_LONG);

    private final EndpointHost host;
    private final Limits limits;
    private final long id;
    private final List<NativeQueue> queues = new ArrayList<>();
    private final List<NativePortal> portals = new ArrayList<>();
    private final List<NativeDescriptor> descriptors = new ArrayList<>();
    private final List<NativeTarget> targets = new ArrayList<>();
    private final ArrayDeque<NativeTarget> lost = new ArrayDeque<>();

    NativeInterface(PortalsLibrary library, EndpointHost host, Limits desired) throws IOException {
        this.library = library;
        this.host = host;
        try (Arena arena = Arena.ofConfined()) {
            Abi.LimitsLayout at = library.abi.limits();
            MemorySegment actual = arena.allocate(at.bytes(), Long.BYTES);
            initialise(encode(desired, arena), actual);
            limits = new Limits(
                    actual.get(ValueLayout.JAVA_INT, at.entries()),
                    actual.get(ValueLayout.JAVA_INT, at.headers()),
                    actual.get(ValueLayout.JAVA_INT, at.listSize()),
                    Math.min(actual.get(ValueLayout.JAVA_LONG, at.messageSize()), library.abi.safeMessageSize()));
        }
        handle = library.abi.readHandle(result);
        library.call(PortalsFunction.GET_PHYS_ID, handle, result.address()).check(PortalsFunction.GET_PHYS_ID.symbol);
        id = result.get(ValueLayout.JAVA_LONG, 0);
    }

    @Override
    public Limits limits() {
        return limits;
    }

    @Override
    public boolean needsNativeMemory() {
        return true;
    }

    @Override
    public boolean progressesManually() {
        return false;
    }

    @Override
    public byte[] address() {
        return ByteBuffer.allocate(Long.BYTES).putLong(id).array();
    }

    @Override
    public int cost(Remote peer) {
        return peer.card().length == Long.BYTES ? LibPortals.COST_NS : NetMod.UNREACHABLE;
    }

    @Override
    public TargetProcess connect(Remote peer, Line line) throws IOException {
        if (cost(peer) == NetMod.UNREACHABLE) {
            throw new IOException("the peer's card holds no NID and PID");
        }
        return new NativeTarget(ByteBuffer.wrap(peer.card()).getLong(), library, line.detach(), targets);
    }

    @Override
    public EventQueue allocateQueue(int count) throws IOException {
        library.call(PortalsFunction.EQ_ALLOC, handle, count, result.address(), 0, 0, 0)
                .check(PortalsFunction.EQ_ALLOC.symbol);
        queues.add(new NativeQueue(this, library.abi.readHandle(result)));
        return queues.getLast();
    }

    @Override
    public Portal allocatePortal(EventQueue queue, boolean flowControl) throws IOException {
        Abi.ConstantValues constants = library.abi.constants();
        int options = flowControl ? constants.ptFlowControl() : 0;
        long events = ((NativeQueue) queue).handle;
        library.call(PortalsFunction.PT_ALLOC, handle, options, events, constants.ptAny(), result.address(), 0)
                .check(PortalsFunction.PT_ALLOC.symbol);
        portals.add(new NativePortal(this, result.get(ValueLayout.JAVA_INT, 0)));
        return portals.getLast();
    }

    @Override
    public MemoryDescriptor bind(EventQueue queue) throws IOException {
        descriptors.add(new NativeDescriptor(this, (NativeQueue) queue));
        return descriptors.getLast();
    }

    @Override
    public int progress() {
        int work = lost.size();
        while (!lost.isEmpty()) {
            lost.removeFirst().reportLoss();
        }
        return work;
    }

    @Override
    public long arm() {
        return lost.isEmpty() ? SLEEP_NS : 0;
    }

    @Override
    public void maintain(long nowNs) {
        for (int i = 0; i < targets.size(); i++) {
            if (targets.get(i).hasJustGone()) {
                lost.addLast(targets.get(i));
                host.wake();
            }
        }
    }

    @Override
    public void close() {
        long deadlineNs = System.nanoTime() + DRAIN_NS;
        while (!tryRelease()) {
            if (System.nanoTime() - deadlineNs > 0) {
                STUCK.add(this);
                return;
            }
            LockSupport.parkNanos(SLEEP_NS);
        }
        for (NativeQueue queue : queues) {
            library.call(PortalsFunction.EQ_FREE, queue.handle, 0);
        }
    }

    private boolean tryRelease() {
        for (NativeQueue queue : queues) {
            queue.discardAll();
        }
        portals.removeIf(NativePortal::tryFree);
        descriptors.removeIf(NativeDescriptor::tryRelease);
        return portals.isEmpty() && descriptors.isEmpty();
    }

    private void initialise(MemorySegment desired, MemorySegment actual) throws IOException {
        Abi.ConstantValues constants = library.abi.constants();
        library.call(PortalsFunction.INIT, 0, 0).check(PortalsFunction.INIT.symbol);
        library.call(
                        PortalsFunction.NI_INIT,
                        constants.ifaceDefault(),
                        constants.niMatchingPhysical(),
                        constants.pidAny(),
                        desired.address(),
                        actual.address(),
                        result.address())
                .check(PortalsFunction.NI_INIT.symbol + ", on the network interface that PTL_IFACE_NAME names,");
    }

    private MemorySegment encode(Limits desired, Arena arena) {
        Abi.LimitsLayout at = library.abi.limits();
        MemorySegment raw = arena.allocate(at.bytes(), Long.BYTES);
        for (int offset : at.otherCounts()) {
            raw.set(ValueLayout.JAVA_INT, offset, FEW);
        }
        raw.set(ValueLayout.JAVA_INT, at.ptIndex(), PORTAL_INDICES);
        raw.set(ValueLayout.JAVA_INT, at.entries(), desired.maxEntries());
        raw.set(ValueLayout.JAVA_INT, at.headers(), desired.maxUnexpectedHeaders());
        raw.set(ValueLayout.JAVA_INT, at.listSize(), desired.maxListSize());
        raw.set(ValueLayout.JAVA_LONG, at.messageSize(), desired.maxMessageSize());
        return raw;
    }
}
