package org.batonmpi.provider.ucx;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.batonmpi.posix.library.Native;
import org.batonmpi.posix.library.SignalGuard;
import org.batonmpi.provider.fabric.Medium;
import org.jspecify.annotations.Nullable;

/** A UCP context with its one worker, and the memory that they point into. */
final class UcxWorker {
    final String description;
    final long handle;
    final byte[] address;

    @SuppressWarnings("MustBeClosedChecker") // It closes with the worker.
    final Arena arena = Arena.ofShared();

    private final UcxLibrary ucx;
    private final long mapParams = struct();
    private final long mapped = struct();
    private final Set<Long> registrations = new HashSet<>();
    private long context;
    private long worker;

    /** Opens a worker that has the transports of one medium and no others. */
    UcxWorker(UcxLibrary ucx, Medium medium, @Nullable String device) throws IOException {
        this.ucx = ucx;
        description = ucx.name + " over " + medium.label();
        try {
            address = SignalGuard.around(() -> open(medium, device));
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
        handle = worker;
    }

    private byte[] open(Medium medium, @Nullable String device) throws IOException {
        long out = struct();
        check("read its configuration", Native.call(ucx.configRead, 0, 0, out));
        long config = Native.word(out);
        try {
            configure(config, "TLS", medium == Medium.TCP ? "tcp" : medium == Medium.RDMA ? "ib" : "sm");
            if (device != null) {
                configure(config, "NET_DEVICES", device);
            }
            if (medium != Medium.TCP) {
                // A receiver that fetches can stop doing so; a sender that writes cannot be stopped from here.
                configure(config, "RNDV_SCHEME", "get_zcopy");
            }
            long params = struct();
            Native.setWord(params, Ucp.UCP_PARAM_FIELD_FEATURES);
            Native.setWord(params + Ucp.PARAMS_FEATURES, Ucp.UCP_FEATURE_TAG | Ucp.UCP_FEATURE_AM);
            check("start", Native.call(ucx.init, UcxLibrary.MAJOR, UcxLibrary.OLDEST_MINOR, params, config, out, 0));
            context = Native.word(out);
        } finally {
            Native.call(ucx.configRelease, config);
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
        check("register memory", Native.call(ucx.memMap, context, mapParams, mapped));
        registrations.add(Native.word(mapped));
        return Native.word(mapped);
    }

    void deregister(long registration) {
        registrations.remove(registration);
        Native.call(ucx.memUnmap, context, registration, 0);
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

    void close() {
        if (worker != 0) {
            Native.call(ucx.workerDestroy, worker);
        }
        for (long registration : List.copyOf(registrations)) {
            deregister(registration);
        }
        if (context != 0) {
            Native.call(ucx.cleanup, context);
        }
        arena.close();
    }
}
