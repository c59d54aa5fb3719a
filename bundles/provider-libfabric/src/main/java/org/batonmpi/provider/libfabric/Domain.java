package org.batonmpi.provider.libfabric;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.batonmpi.fabric.port.LockedMemory;
import org.batonmpi.fabric.port.PortOptions;
import org.batonmpi.posix.library.Native;
import org.batonmpi.posix.library.SignalGuard;
import org.batonmpi.provider.fabric.Medium;
import org.jspecify.annotations.Nullable;

/** An open endpoint with its fabric, domain, address vector, completion queue and registered memory. */
final class Domain {
    String description;
    boolean tagsPayloads;
    boolean tagsLoans;
    boolean isRxm;
    long endpoint;
    long queue;
    long injectBytes;
    long maxBytes;
    long maxReceiveParts;
    boolean keepsOrder;

    @SuppressWarnings("MustBeClosedChecker") // It closes with the domain.
    final Arena arena = Arena.ofShared();

    private final LibfabricLibrary library;
    private final long out = struct();

    /** Everything but the endpoint and the registrations, the newest first. */
    private final ArrayDeque<Long> objects = new ArrayDeque<>();

    private final Set<Long> registrations = new HashSet<>();
    private long info;
    private long domain;
    private long vector;
    private int registrationMode;
    private long nextKey;

    /**
     * Opens the endpoint.
     *
     * @param name the address that the endpoint is to have, or null for the provider's choice
     * @param alwaysRegisters whether to register buffers even if the provider does not ask for it
     */
    Domain(LibfabricLibrary library, PortOptions options, @Nullable String name, boolean alwaysRegisters)
            throws IOException {
        this.library = library;
        description = library.name + " over " + options.medium().label();
        try {
            Offer offer = SignalGuard.around(() -> library.find(options));
            info = offer.info();
            isRxm = offer.isRxm();
            tagsPayloads = offer.tagsPayloads();
            tagsLoans = offer.tagsLoans();
            if (options.medium() == Medium.RDMA) {
                description += " (" + offer.provider() + " on " + offer.domain() + ")";
            }
            registrationMode = Native.integer(Native.word(info + Ofi.INFO_DOMAIN_ATTR) + Ofi.DOMAIN_ATTR_MR_MODE)
                    | (alwaysRegisters ? Ofi.FI_MR_LOCAL : 0);
            long sending = Native.word(info + Ofi.INFO_TX_ATTR);
            long receiving = Native.word(info + Ofi.INFO_RX_ATTR);
            injectBytes = Native.word(sending + Ofi.TX_INJECT_SIZE);
            maxReceiveParts = Native.word(receiving + Ofi.RX_IOV_LIMIT);
            long order = Native.word(sending + Ofi.TX_MSG_ORDER) & Native.word(receiving + Ofi.RX_MSG_ORDER);
            keepsOrder = (order & Ofi.FI_ORDER_SAS) != 0;
            maxBytes = Native.word(Native.word(info + Ofi.INFO_EP_ATTR) + Ofi.EP_ATTR_MAX_MSG_SIZE);
            // The shm provider's handler removes its files at any SIGSEGV, so it must be gone before they are made.
            SignalGuard.around(this::create);
            if (name != null) {
                MemorySegment text = arena.allocateFrom(name);
                long setName = Ofi.function(endpoint, Ofi.EP_CM, Ofi.CM_SETNAME);
                check("name its endpoint", Native.call(setName, endpoint, text.address(), text.byteSize()));
            }
            long enabled = SignalGuard.around(() -> enable(endpoint));
            if ((int) enabled != 0 && isRxm && library.major > 1) {
                // RxM has freed its receive queue by now, and closing would free that again. So all of it stays open.
                endpoint = 0;
                objects.clear();
            }
            check("enable its endpoint", enabled);
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private long create() throws IOException {
        long fabric =
                keep("open a fabric", Native.call(library.fabric, Native.word(info + Ofi.INFO_FABRIC_ATTR), out, 0));
        domain = keep("open a domain", open(fabric, Ofi.FABRIC_OPS, Ofi.FABRIC_OPS_DOMAIN, info));
        vector = keep("open an address vector", open(domain, Ofi.DOMAIN_OPS, Ofi.DOMAIN_OPS_AV_OPEN, struct()));
        long attributes = struct();
        Native.setInteger(attributes + Ofi.CQ_ATTR_FORMAT, Ofi.FI_CQ_FORMAT_TAGGED);
        queue = keep("open a completion queue", open(domain, Ofi.DOMAIN_OPS, Ofi.DOMAIN_OPS_CQ_OPEN, attributes));
        check("open an endpoint", open(domain, Ofi.DOMAIN_OPS, Ofi.DOMAIN_OPS_ENDPOINT, info));
        endpoint = Native.word(out);
        check("bind its address vector", bind(endpoint, vector, 0));
        check("bind its completion queue", bind(endpoint, queue, Ofi.FI_SEND | Ofi.FI_RECV));
        return endpoint;
    }

    private long open(long parent, int table, int entry, long attributes) {
        return Native.call(Ofi.function(parent, table, entry), parent, attributes, out, 0, 0, 0);
    }

    private long keep(String action, long result) throws IOException {
        check(action, result);
        objects.addFirst(Native.word(out));
        return Native.word(out);
    }

    private static long bind(long object, long other, long flags) {
        return Native.call(Ofi.function(object, Ofi.FID_OPS, Ofi.OPS_BIND), object, other, flags);
    }

    private static long enable(long object) {
        return Native.call(Ofi.function(object, Ofi.FID_OPS, Ofi.OPS_CONTROL), object, Ofi.FI_ENABLE, 0);
    }

    byte[] address() throws IOException {
        long name = struct();
        Native.setWord(out, Ofi.STRUCT_BYTES);
        check("give its address", Native.call(Ofi.function(endpoint, Ofi.EP_CM, Ofi.CM_GETNAME), endpoint, name, out));
        return Native.bytes(name, Native.word(out));
    }

    /** Adds a peer to the address vector, and returns its {@code fi_addr_t}. */
    long insert(byte[] address) throws IOException {
        try (Arena temporary = Arena.ofConfined()) {
            long name = temporary
                    .allocateFrom(ValueLayout.JAVA_BYTE, Arrays.copyOf(address, Ofi.STRUCT_BYTES + 1))
                    .address();
            int count =
                    (int) Native.call(Ofi.function(vector, Ofi.AV_OPS, Ofi.AV_OPS_INSERT), vector, name, 1, out, 0, 0);
            if (count != 1) {
                throw new IOException(description + " did not take the peer's address");
            }
        }
        return Native.word(out);
    }

    /** Registers a buffer if the provider asks for that, and returns the registration or zero. */
    long register(long address, long length) throws IOException {
        if ((registrationMode & Ofi.FI_MR_LOCAL) == 0 || length == 0) {
            return 0;
        }
        long function = Ofi.function(domain, Ofi.DOMAIN_MR, Ofi.MR_OPS_REG);
        check(
                "register memory",
                Native.call(function, domain, address, length, Ofi.FI_SEND | Ofi.FI_RECV, 0, ++nextKey, 0, out, 0));
        long registration = Native.word(out);
        if ((registrationMode & Ofi.FI_MR_ENDPOINT) != 0) {
            int result = (int) bind(registration, endpoint, 0);
            result = result == 0 ? (int) enable(registration) : result;
            if (result != 0) {
                Ofi.close(registration);
                check("bind registered memory", result);
            }
        }
        registrations.add(registration);
        return registration;
    }

    void deregister(long registration) {
        registrations.remove(registration);
        Ofi.close(registration);
    }

    /** Returns what a transfer passes for a registration, which may be zero. */
    static long descriptor(long registration) {
        return registration == 0 ? 0 : Native.word(registration + Ofi.MR_MEM_DESC);
    }

    /** Returns a zeroed struct that lasts as long as the domain. */
    long struct() {
        return arena.allocate(Ofi.STRUCT_BYTES, Long.BYTES).address();
    }

    void check(String action, long result) throws IOException {
        if ((int) result != 0) {
            throw new IOException(description + " could not " + action + ": " + library.explain(result)
                    + ((int) result == -Ofi.FI_ENOMEM ? LockedMemory.hint() : ""));
        }
    }

    /** Closes the endpoint, which ends all transfers, and then the registrations and the rest. */
    void close() {
        if (endpoint != 0) {
            Ofi.close(endpoint);
        }
        for (long registration : registrations) {
            Ofi.close(registration);
        }
        for (long object : objects) {
            Ofi.close(object);
        }
        if (info != 0) {
            Native.call(library.freeInfo, info);
        }
        arena.close();
    }
}
