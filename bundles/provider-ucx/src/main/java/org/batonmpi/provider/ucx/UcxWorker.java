package org.batonmpi.provider.ucx;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.batonmpi.fabric.device.RdmaDevice;
import org.batonmpi.fabric.port.LockedMemory;
import org.batonmpi.fabric.port.PortOptions;
import org.batonmpi.posix.library.Native;
import org.batonmpi.posix.library.SignalGuard;
import org.batonmpi.provider.fabric.Medium;

/** A UCP context with its one worker, and the memory that they point into. */
final class UcxWorker {
    /** A worker registers some 60 MiB as it starts and more under load, and a rank may have several. */
    private static final long NEEDED_LOCKED_BYTES = 256 << 20;

    private static final long PAGE_BYTES = 64 << 10;

    final long handle;
    final byte[] address;

    @SuppressWarnings("MustBeClosedChecker") // It closes with the worker.
    final Arena arena = Arena.ofShared();

    private final UcxLibrary ucx;
    private final long mapParams = struct();
    private final long mapped = struct();
    private final Set<Long> registrations = new HashSet<>();
    private String description;
    private long context;
    private long worker;

    /** Opens a worker that has the transports of one medium and no others. */
    UcxWorker(UcxLibrary ucx, PortOptions options) throws IOException {
        this.ucx = ucx;
        description = ucx.name + " over " + options.medium().label();
        try {
            address = SignalGuard.around(() -> open(options));
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
        handle = worker;
    }

    private byte[] open(PortOptions options) throws IOException {
        long out = struct();
        check("read its configuration", Native.call(ucx.configRead, 0, 0, out));
        long config = Native.word(out);
        try {
            confine(config, options);
            long params = struct();
            Native.setWord(
                    params,
                    Ucp.UCP_PARAM_FIELD_FEATURES
                            | Ucp.UCP_PARAM_FIELD_ESTIMATED_NUM_EPS
                            | Ucp.UCP_PARAM_FIELD_ESTIMATED_NUM_PPN);
            Native.setWord(params + Ucp.PARAMS_FEATURES, Ucp.UCP_FEATURE_TAG | Ucp.UCP_FEATURE_AM);
            Native.setWord(params + Ucp.PARAMS_ESTIMATED_NUM_EPS, options.ranks());
            Native.setWord(params + Ucp.PARAMS_ESTIMATED_NUM_PPN, options.localRanks());
            check("start", Native.call(ucx.init, UcxLibrary.MAJOR, UcxLibrary.OLDEST_MINOR, params, config, out, 0));
            context = Native.word(out);
        } finally {
            Native.call(ucx.configRelease, config);
        }
        if (options.medium() == Medium.RDMA) {
            requireLockedMemory();
        }

        long params = struct();
        Native.setWord(params, Ucp.UCP_WORKER_PARAM_FIELD_THREAD_MODE);
        Native.setInteger(params + Ucp.WORKER_THREAD_MODE, Ucp.UCS_THREAD_MODE_SERIALIZED);
        check("create a worker", Native.call(ucx.workerCreate, context, params, out));
        worker = Native.word(out);
        check("give its address", Native.call(ucx.getAddress, worker, out, out + Long.BYTES));
        byte[] bytes = Native.bytes(Native.word(out), Native.word(out + Long.BYTES));
        Native.call(ucx.releaseAddress, worker, Native.word(out), 0);
        return bytes;
    }

    /** Narrows the site's configuration to one medium. Devices that the site has chosen stay. */
    private void confine(long config, PortOptions options) throws IOException {
        Printout site = Printout.of(
                stream -> Native.call(ucx.configPrint, config, stream, 0, Ucp.UCS_CONFIG_PRINT_CONFIG, 0, 0));
        configure(config, "TLS", UcxTransports.within(options.medium(), site.list("TLS")));
        String networkInterface = options.networkInterface();
        if (networkInterface != null) {
            configure(config, "NET_DEVICES", networkInterface);
        } else if (options.medium() == Medium.RDMA) {
            String devices = site.list("NET_DEVICES");
            if (devices.equals("all") && !options.devices().isEmpty()) {
                devices = options.devices().stream().map(RdmaDevice::portName).collect(Collectors.joining(","));
                configure(config, "NET_DEVICES", devices);
            }
            description += " (" + devices + ")";
        }
        if (options.medium() != Medium.TCP) {
            // A receiver that fetches can stop doing so; a sender that writes cannot be stopped from here.
            configure(config, "RNDV_SCHEME", "get_zcopy");
        }
    }

    /**
     * UCX's datagram transport tries for ever to register its receive buffers, so a low limit must be found out first.
     * It does not bind a privileged process, and only a trial shows that.
     */
    private void requireLockedMemory() throws IOException {
        long limit = LockedMemory.limitBytes();
        if (limit < NEEDED_LOCKED_BYTES) {
            try (Arena trial = Arena.ofConfined()) {
                MemorySegment overLimit = trial.allocate(limit + PAGE_BYTES);
                deregister(register(overLimit.address(), overLimit.byteSize()));
            }
        }
    }

    private void configure(long config, String name, String value) throws IOException {
        long nameAddress = arena.allocateFrom(name).address();
        long valueAddress = arena.allocateFrom(value).address();
        check("take " + name + "=" + value, Native.call(ucx.configModify, config, nameAddress, valueAddress));
    }

    /** Registers memory until {@link #deregister} or {@link #close}, and returns its {@code ucp_mem_h}. */
    long register(long address, long length) throws IOException {
        Native.setWord(mapParams, Ucp.UCP_MEM_MAP_PARAM_FIELD_ADDRESS | Ucp.UCP_MEM_MAP_PARAM_FIELD_LENGTH);
        Native.setWord(mapParams + Ucp.MAP_ADDRESS, address);
        Native.setWord(mapParams + Ucp.MAP_LENGTH, length);
        long status = Native.call(ucx.memMap, context, mapParams, mapped);
        if ((byte) status != Ucp.UCS_OK) {
            throw new IOException(
                    description + " could not register memory: " + ucx.explain(status) + LockedMemory.hint());
        }
        registrations.add(Native.word(mapped));
        return Native.word(mapped);
    }

    void deregister(long registration) {
        registrations.remove(registration);
        Native.call(ucx.memUnmap, context, registration, 0);
    }

    String description() {
        return description;
    }

    /** Returns a zeroed parameter struct that lasts as long as the worker. */
    long struct() {
        return arena.allocate(Ucp.STRUCT_BYTES, Long.BYTES).address();
    }

    void check(String action, long status) throws IOException {
        if ((byte) status != Ucp.UCS_OK) {
            throw new IOException(description + " could not " + action + ": " + ucx.explain(status));
        }
    }

    /** Leaves the worker to the end of the process. Nobody makes it progress, and it can reach no memory of the program. */
    void abandon() {
        deregisterAll();
        arena.close();
    }

    private void deregisterAll() {
        for (long registration : List.copyOf(registrations)) {
            deregister(registration);
        }
    }

    void close() {
        if (worker != 0) {
            Native.call(ucx.workerDestroy, worker);
        }
        deregisterAll();
        if (context != 0) {
            Native.call(ucx.cleanup, context);
        }
        arena.close();
    }
}
