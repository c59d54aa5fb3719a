package org.batonmpi.provider.libfabric;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Locale;
import org.batonmpi.fabric.port.PortOptions;
import org.batonmpi.posix.library.Native;
import org.batonmpi.posix.library.SharedLibrary;
import org.batonmpi.provider.fabric.CompletionStatus;
import org.batonmpi.provider.fabric.Medium;
import org.batonmpi.spi.Settings;
import org.jspecify.annotations.Nullable;

/** The few functions that libfabric exports, and the search for a provider. */
final class LibfabricLibrary {
    /** Named, because many of libfabric's other providers run on sockets that anyone can connect to. */
    private static final List<String> RDMA_PROVIDERS = List.of("cxi", "efa", "opx", "psm2", "verbs;ofi_rxm", "psm3");

    /** Leaves room for the ranks of jobs that connect later. */
    private static final int MIN_UNIVERSE = 16;

    private static final String SHARED_RECEIVE_QUEUE = "FI_OFI_RXM_USE_SRX";

    final String name;
    final int major;
    final long fabric;
    final long freeInfo;

    private final int apiVersion;
    private final List<String> rdmaProviders;
    private final long getInfo;
    private final long duplicateInfo;
    private final long errorString;

    LibfabricLibrary(Settings settings, int ranks) throws IOException {
        String provider = settings.text(LibfabricSettings.PROVIDER).toLowerCase(Locale.ROOT);
        rdmaProviders = provider.equals("auto") ? RDMA_PROVIDERS : List.of(provider);
        // RxM sizes its completion queue by this.
        Native.setenv("FI_UNIVERSE_SIZE", Integer.toString(Math.max(MIN_UNIVERSE, ranks)), false);
        // RxM frees a connection and then handles its last receives, posting each buffer again where it came from. Only
        // a shared receive queue is still there. It also saves 2 MiB of buffers for each peer.
        Native.setenv(SHARED_RECEIVE_QUEUE, "1", false);
        // Closing a connection does not properly drop a message that RxM is putting together from segments.
        Native.setenv("FI_OFI_RXM_SAR_LIMIT", "0", false);
        // The default monitor rewrites the C library's code under running threads. Baton keeps registrations itself.
        Native.setenv("FI_MR_CACHE_MONITOR", "disabled", false);
        // The PSM libraries, which some builds load, would take six signals.
        Native.setenv("IPATH_NO_BACKTRACE", "1", true);
        Native.setenv("HFI_NO_BACKTRACE", "1", true);
        SharedLibrary library = SharedLibrary.load(settings.text(LibfabricSettings.LIBRARY));
        int version = (int) Native.call(library.function("fi_version"), 0);
        major = version >> 16;
        name = "libfabric " + major + "." + (version & 0xffff);
        if (version < Ofi.API_VERSION) {
            throw new IOException("found " + name + ", but need 1.17 or later");
        }
        apiVersion = Math.min(version, Ofi.PREFERRED_API_VERSION);
        fabric = library.function("fi_fabric");
        freeInfo = library.function("fi_freeinfo");
        getInfo = library.function("fi_getinfo");
        duplicateInfo = library.function("fi_dupinfo");
        errorString = library.function("fi_strerror");
    }

    /** Returns the best offer for a medium. The caller frees its {@code fi_info}. */
    Offer find(PortOptions options) throws IOException {
        Medium medium = options.medium();
        String device = options.networkInterface();
        List<String> providers = medium == Medium.RDMA ? rdmaProviders : List.of(medium == Medium.TCP ? "tcp" : "shm");
        int result = 0;
        for (String provider : providers) {
            long hints = Native.call(duplicateInfo, 0);
            try (Arena arena = Arena.ofConfined()) {
                describe(hints, provider, device, arena);
                long out = arena.allocate(ValueLayout.JAVA_LONG).address();
                result = (int) Native.call(getInfo, apiVersion, 0, 0, 0, hints, out);
                Offer chosen = result == 0 ? takeFrom(Native.word(out), options) : null;
                if (chosen != null) {
                    refuseIfUnsafe(chosen);
                    return chosen;
                }
            } finally {
                Native.call(freeInfo, hints);
            }
        }
        throw new IOException(name + " has no provider for " + medium.label() + (device == null ? "" : " on " + device)
                + " among " + providers + (result == 0 ? "" : ": " + explain(result)));
    }

    private void refuseIfUnsafe(Offer offer) throws IOException {
        String shared = System.getenv().getOrDefault(SHARED_RECEIVE_QUEUE, "1");
        if (offer.isRxm() && shared.matches("(?i)0|false|no|off")) {
            Native.call(freeInfo, offer.info());
            throw new IOException(
                    name + " can crash when a connection closes, with " + SHARED_RECEIVE_QUEUE + "=" + shared);
        }
    }

    /** Frees a list, and returns a copy of the offer to use. */
    private @Nullable Offer takeFrom(long list, PortOptions options) {
        Offer chosen = Offer.choose(Offer.listAt(list), options.devices());
        long copy = chosen == null ? 0 : Native.call(duplicateInfo, chosen.info());
        Native.call(freeInfo, list);
        return copy == 0 ? null : Offer.listAt(copy).getFirst();
    }

    /** Says what is needed, and which of the duties that providers ask for can be taken on. */
    private static void describe(long hints, String provider, @Nullable String device, Arena arena) {
        Native.setWord(hints + Ofi.INFO_CAPS, Ofi.FI_MSG | Ofi.FI_TAGGED);
        Native.setWord(hints + Ofi.INFO_MODE, Ofi.FI_CONTEXT | Ofi.FI_CONTEXT2);
        long endpoint = Native.word(hints + Ofi.INFO_EP_ATTR);
        Native.setInteger(endpoint + Ofi.EP_ATTR_TYPE, Ofi.FI_EP_RDM);
        long domain = Native.word(hints + Ofi.INFO_DOMAIN_ATTR);
        Native.setInteger(domain + Ofi.DOMAIN_ATTR_THREADING, Ofi.FI_THREAD_DOMAIN);
        Native.setInteger(domain + Ofi.DOMAIN_ATTR_RESOURCE_MGMT, Ofi.FI_RM_ENABLED);
        Native.setInteger(
                domain + Ofi.DOMAIN_ATTR_MR_MODE,
                Ofi.FI_MR_LOCAL | Ofi.FI_MR_VIRT_ADDR | Ofi.FI_MR_ALLOCATED | Ofi.FI_MR_PROV_KEY | Ofi.FI_MR_ENDPOINT);
        if (device != null) {
            Native.setWord(domain + Ofi.DOMAIN_ATTR_NAME, duplicate(device, arena));
        }
        Native.setWord(
                Native.word(hints + Ofi.INFO_FABRIC_ATTR) + Ofi.FABRIC_ATTR_PROV_NAME, duplicate(provider, arena));
    }

    /** Returns a string that {@code fi_freeinfo} may free. */
    private static long duplicate(String text, Arena arena) {
        return Native.call(Native.libc("strdup"), arena.allocateFrom(text).address());
    }

    String explain(long result) {
        return Native.string(Native.call(errorString, Math.abs((int) result)));
    }

    static CompletionStatus status(int error) {
        return switch (error) {
            case Ofi.FI_ECANCELED -> CompletionStatus.CANCELLED;
            case Ofi.FI_ETRUNC -> CompletionStatus.TRUNCATED;
            case Ofi.FI_ECONNRESET, Ofi.FI_ENOTCONN, Ofi.FI_EHOSTUNREACH -> CompletionStatus.UNREACHABLE;
            default -> CompletionStatus.FAILED;
        };
    }
}
