package org.batonmpi.provider.libfabric;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.List;
import org.batonmpi.posix.library.Native;
import org.batonmpi.posix.library.SharedLibrary;
import org.batonmpi.provider.fabric.CompletionStatus;
import org.batonmpi.provider.fabric.Medium;
import org.jspecify.annotations.Nullable;

/** The few functions that libfabric exports, and the search for a provider. */
final class LibfabricLibrary {
    /** Named, because many of libfabric's other providers run on sockets that anyone can connect to. */
    private static final List<String> RDMA_PROVIDERS = List.of("efa", "opx", "psm2", "verbs");

    private static final long TAG_FORMAT = (1L << 60) - 1;

    final String name;
    final int major;
    final long fabric;
    final long freeInfo;

    private final long getInfo;
    private final long duplicateInfo;
    private final long errorString;

    LibfabricLibrary(String path) throws IOException {
        // The PSM libraries, which some builds load, would take six signals.
        Native.setenv("IPATH_NO_BACKTRACE", "1", true);
        Native.setenv("HFI_NO_BACKTRACE", "1", true);
        SharedLibrary library = SharedLibrary.load(path);
        int version = (int) Native.call(library.function("fi_version"), 0);
        major = version >> 16;
        name = "libfabric " + major + "." + (version & 0xffff);
        if (version < Ofi.API_VERSION) {
            throw new IOException("found " + name + ", but need 1.17 or later");
        }
        fabric = library.function("fi_fabric");
        freeInfo = library.function("fi_freeinfo");
        getInfo = library.function("fi_getinfo");
        duplicateInfo = library.function("fi_dupinfo");
        errorString = library.function("fi_strerror");
    }

    /** Returns the {@code fi_info} of the best provider of a medium, which the caller frees. */
    long find(Medium medium, @Nullable String device) throws IOException {
        int result = 0;
        for (String provider : medium == Medium.RDMA ? RDMA_PROVIDERS : List.of(medium == Medium.TCP ? "tcp" : "shm")) {
            long hints = Native.call(duplicateInfo, 0);
            try (Arena arena = Arena.ofConfined()) {
                describe(hints, provider, device, arena);
                long out = arena.allocate(ValueLayout.JAVA_LONG).address();
                result = (int) Native.call(getInfo, Ofi.API_VERSION, 0, 0, 0, hints, out);
                if (result == 0) {
                    return Native.word(out);
                }
            } finally {
                Native.call(freeInfo, hints);
            }
        }
        throw new IOException(name + " has no provider for " + medium.label() + (device == null ? "" : " on " + device)
                + ": " + explain(result));
    }

    /** Says what is needed, and which of the duties that providers ask for can be taken on. */
    private static void describe(long hints, String provider, @Nullable String device, Arena arena) {
        Native.setWord(hints + Ofi.INFO_CAPS, Ofi.FI_MSG | Ofi.FI_TAGGED);
        Native.setWord(hints + Ofi.INFO_MODE, Ofi.FI_CONTEXT | Ofi.FI_CONTEXT2);
        long endpoint = Native.word(hints + Ofi.INFO_EP_ATTR);
        Native.setInteger(endpoint + Ofi.EP_ATTR_TYPE, Ofi.FI_EP_RDM);
        Native.setWord(endpoint + Ofi.EP_ATTR_MEM_TAG_FORMAT, TAG_FORMAT);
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
