package org.batonmpi.core.control;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.batonmpi.core.device.Engine;
import org.batonmpi.core.device.Surroundings;
import org.batonmpi.core.path.Transport;
import org.batonmpi.core.route.ConnectAttempt;
import org.batonmpi.core.route.Router;
import org.batonmpi.core.util.Allocator;
import org.batonmpi.core.util.Log;
import org.batonmpi.link.control.ControlAddress;
import org.batonmpi.link.net.Interfaces;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.batonmpi.spi.device.Peer;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.process.Job;
import org.batonmpi.spi.process.ProcessManager;

/** An engine's real surroundings: the clock, the threads, the listener and the netmods' endpoints. */
public final class SessionHost implements Surroundings, EndpointHost {
    /** SCR lets a deactivation go ahead after five seconds, so a netmod must be let go well before. */
    private static final long RETIRE_NS = 2_000_000_000L;

    private static final long RETIRE_POLL_NS = 200_000;

    final Workers workers = new Workers("baton-control", Integer.MAX_VALUE);
    final Listener listener;
    final AddressBook addressBook;
    final ControlAddress address;
    final OperatorService operators;
    private final CallsUnderWay calls = new CallsUnderWay();
    private final Workers cleaner = new Workers("baton-cleaner", 1);
    private final Map<Transport, EndpointSlot> slots = new ConcurrentHashMap<>();
    private final Map<NetMod, EndpointSlot> byNetmod = Collections.synchronizedMap(new IdentityHashMap<>());
    private final Set<String> notices = ConcurrentHashMap.newKeySet();
    private final Set<String> sharingMemory = ConcurrentHashMap.newKeySet();
    private final Allocator allocator = new JvmAllocator();
    private final Job job;
    private final ProcessId self;
    private final Settings settings;
    private final ProgressThread progressThread;
    private final Engine engine;
    private final Negotiation negotiation;
    private volatile boolean joined;

    /** Binds the listener and makes the engine. Nothing runs until {@link #join}. */
    public SessionHost(ProcessManager launcher, int session, Settings settings) throws IOException {
        job = launcher.job();
        this.settings = settings;
        self = new ProcessId(job.id() + "." + session, job.rank());
        addressBook = new AddressBook(launcher, self, job.size(), session);
        List<InetAddress> addresses =
                Interfaces.choose(settings.text(Setting.INTERFACE), job.localSize() == job.size());
        List<String> literals = new ArrayList<>();
        for (InetAddress each : addresses) {
            literals.add(each.getHostAddress());
        }
        String host = ControlAddress.localHost();
        listener = new Listener(addresses.size() == 1 ? addresses.getFirst() : null, workers);
        address = new ControlAddress(host, listener.port(), literals);
        operators = new OperatorService(job, listener, address, addressBook);
        progressThread = new ProgressThread();
        engine = new Engine(self, settings, this, job.localSize() > cores());
        negotiation = new Negotiation(engine, self, host, addressBook, slots, this::warnOnce);
    }

    /** A rank that sees one core has usually been bound to it by a launcher that gave each rank its own. */
    private static int cores() throws IOException {
        int available = Runtime.getRuntime().availableProcessors();
        if (available > 1) {
            return available;
        }
        try (Stream<String> lines = Files.lines(java.nio.file.Path.of("/proc/cpuinfo"))) {
            return (int) lines.filter(line -> line.startsWith("processor")).count();
        }
    }

    /** Returns the engine. */
    public Engine engine() {
        return engine;
    }

    /**
     * Meets the other ranks and starts the threads.
     *
     * @return whether the preferred netmod wants every rank connected at once
     */
    public boolean join() throws IOException {
        boolean bulk = false;
        for (EndpointSlot slot : slots.values()) {
            if (slot.transport.name().equals(settings.text(Setting.NETMOD))) {
                try {
                    bulk = slot.open().connectsInBulk();
                } catch (IOException e) {
                    throw new IOException("netmod " + slot.transport.name() + " is unavailable: " + e.getMessage(), e);
                }
            }
        }
        joined = true;
        addressBook.join(address);
        listener.serve(Negotiation.service(self), addressBook.secret(), this::answer);
        progressThread.start(engine);
        listener.start();
        return bulk;
    }

    /** Tells whether a peer runs on this host. */
    public boolean isLocal(Peer peer) {
        try {
            return addressBook.find(peer.id()).address().host().equals(address.host());
        } catch (IOException e) {
            throw new DeviceException(DeviceException.Kind.OTHER, "cannot find " + peer + ": " + e.getMessage(), e);
        }
    }

    /** Tells whether a preference leaves room for shared memory: it names no netmod, or one that shares memory. */
    public boolean allowsSharedMemory(String preferred) {
        return preferred.equals(Router.AUTO) || sharingMemory.contains(preferred);
    }

    /** Offers a netmod to the engine. */
    public void add(NetMod netmod) {
        EndpointSlot slot = new EndpointSlot(netmod, this, engine.progress());
        if (netmod.usesSharedMemory()) {
            sharingMemory.add(netmod.name());
        } else {
            sharingMemory.remove(netmod.name());
        }
        byNetmod.put(netmod, slot);
        slots.put(slot.transport, slot);
        engine.add(slot.transport);
    }

    /** Moves everything off a netmod and closes its endpoint. Afterwards nothing here refers to it. */
    public void remove(NetMod netmod) {
        EndpointSlot slot = byNetmod.remove(netmod);
        if (slot == null) {
            return;
        }
        long deadline = System.nanoTime() + RETIRE_NS;
        Operation retired = engine.retire(slot.transport);
        slot.shut();
        while (Operations.isPending(retired) && deadline - System.nanoTime() > 0) {
            LockSupport.parkNanos(RETIRE_POLL_NS);
        }
        engine.fence(slot.transport);
        cleaner.drain();
        slot.close();
        slots.remove(slot.transport);
    }

    /** Ends the engine, and releases every thread, descriptor and endpoint. */
    public void close() {
        operators.close();
        listener.close();
        engine.terminate();
        progressThread.stop();
        workers.stop();
        for (EndpointSlot slot : slots.values()) {
            slot.shut();
        }
        cleaner.drain();
        for (EndpointSlot slot : slots.values()) {
            slot.close();
        }
        cleaner.drain();
        cleaner.stop();
        for (Transport transport : slots.keySet()) {
            engine.retire(transport);
        }
        slots.clear();
        byNetmod.clear();
    }

    @Override
    public long nowNs() {
        return System.nanoTime();
    }

    @Override
    public Allocator allocator() {
        return allocator;
    }

    @Override
    public void summon() {
        progressThread.wake();
    }

    @Override
    public void wake() {
        progressThread.nudge();
    }

    @Override
    public void defer(Runnable task) {
        cleaner.execute(task);
    }

    @Override
    public void dial(ConnectAttempt attempt) {
        calls.onBegun();
        workers.tryExecute(() -> {
            try {
                negotiation.dial(attempt);
            } finally {
                calls.onEnded();
            }
        });
    }

    private void answer(Line line) {
        calls.onBegun();
        try {
            negotiation.answer(line);
        } finally {
            calls.onEnded();
        }
    }

    @Override
    public boolean isConnecting() {
        return calls.areAnyYoung();
    }

    @Override
    public Job job() {
        return job;
    }

    @Override
    public ProcessId self() {
        return self;
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public SelectionKey watch(SelectableChannel channel) throws IOException {
        return progressThread.watch(channel);
    }

    @Override
    public void exclusively(Runnable task) {
        engine.progress().unconditionally(task);
    }

    @Override
    public boolean publish(String key, byte[] value) throws IOException {
        if (!joined) {
            addressBook.put("n." + key, value);
        }
        return !joined;
    }

    @Override
    public byte[] lookup(int rank, String key) throws IOException {
        return addressBook.get(rank, "n." + key);
    }

    @Override
    public void notice(String text) {
        // Every rank of a host meets the same trouble; rank 0 speaks for them.
        if (self.rank() == 0) {
            warnOnce(text, text);
        }
    }

    private void warnOnce(String subject, String text) {
        if (notices.add(subject)) {
            Log.warn(text);
        }
    }
}
