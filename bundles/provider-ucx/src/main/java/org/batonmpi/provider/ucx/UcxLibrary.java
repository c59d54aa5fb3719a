package org.batonmpi.provider.ucx;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import org.batonmpi.fabric.device.RdmaDevices;
import org.batonmpi.posix.library.Native;
import org.batonmpi.posix.library.SharedLibrary;
import org.batonmpi.provider.fabric.CompletionStatus;

/** The functions of {@code libucp}, by address. */
final class UcxLibrary {
    static final int MAJOR = 1;
    static final int OLDEST_MINOR = 13;

    final String name;
    final int minor;
    final long configRead;
    final long configModify;
    final long configRelease;
    final long init;
    final long cleanup;
    final long workerCreate;
    final long workerDestroy;
    final long getAddress;
    final long releaseAddress;
    final long setHandler;
    final long progress;
    final long epCreate;
    final long epClose;
    final long amSend;
    final long tagSend;
    final long tagReceive;
    final long receiveTest;
    final long checkStatus;
    final long cancel;
    final long free;
    final long configPrint;
    final long epPrint;
    final long memMap;
    final long memUnmap;

    private final long statusString;

    UcxLibrary(String path) throws IOException {
        // UCX reads these as it loads. It would take SIGSEGV and SIGHUP, and patch mmap under running threads.
        Native.setenv("UCX_ERROR_SIGNALS", "", true);
        Native.setenv("UCX_DEBUG_SIGNO", "0", true);
        Native.setenv("UCX_MEM_EVENTS", "no", false);
        // Its log goes to standard output otherwise. Only the log tells why RDMA fails, but in shared memory a peer's
        // ordinary departure is worth an error to it.
        Native.setenv("UCX_LOG_FILE", "stderr", false);
        Native.setenv("UCX_LOG_LEVEL", RdmaDevices.ofThisHost().all().isEmpty() ? "fatal" : "error", false);
        // Without this, shared memory is not offered to endpoints that want to outlive their peers.
        Native.setenv("UCX_MM_ERROR_HANDLING", "y", false);
        SharedLibrary library = SharedLibrary.load(path);
        name = "UCX " + Native.string(Native.call(library.function("ucp_get_version_string"), 0));
        try (Arena arena = Arena.ofConfined()) {
            long version = arena.allocate(ValueLayout.JAVA_INT, 3).address();
            Native.call(library.function("ucp_get_version"), version, version + 4, version + 8);
            minor = Native.integer(version + 4);
            if (Native.integer(version) != MAJOR || minor < OLDEST_MINOR) {
                throw new IOException("found " + name + ", but need " + MAJOR + "." + OLDEST_MINOR + " or a later 1.x");
            }
        }
        if (minor == OLDEST_MINOR) {
            // This version aborts if it gives up on a peer that never answered its handshake. Channels time out by
            // themselves.
            Native.setenv("UCX_UD_TIMEOUT", "1000000m", false);
        }
        configRead = library.function("ucp_config_read");
        configModify = library.function("ucp_config_modify");
        configRelease = library.function("ucp_config_release");
        init = library.function("ucp_init_version");
        cleanup = library.function("ucp_cleanup");
        workerCreate = library.function("ucp_worker_create");
        workerDestroy = library.function("ucp_worker_destroy");
        getAddress = library.function("ucp_worker_get_address");
        releaseAddress = library.function("ucp_worker_release_address");
        setHandler = library.function("ucp_worker_set_am_recv_handler");
        progress = library.function("ucp_worker_progress");
        epCreate = library.function("ucp_ep_create");
        epClose = library.function("ucp_ep_close_nbx");
        amSend = library.function("ucp_am_send_nbx");
        tagSend = library.function("ucp_tag_send_nbx");
        tagReceive = library.function("ucp_tag_recv_nbx");
        receiveTest = library.function("ucp_tag_recv_request_test");
        checkStatus = library.function("ucp_request_check_status");
        cancel = library.function("ucp_request_cancel");
        free = library.function("ucp_request_free");
        configPrint = library.function("ucp_config_print");
        epPrint = library.function("ucp_ep_print_info");
        memMap = library.function("ucp_mem_map");
        memUnmap = library.function("ucp_mem_unmap");
        statusString = library.function("ucs_status_string");
    }

    /** Returns the text of a {@code ucs_status_t}, which is one byte. */
    String explain(long status) {
        return Native.string(Native.call(statusString, (byte) status));
    }

    static CompletionStatus status(byte status) {
        return switch (status) {
            case Ucp.UCS_OK -> CompletionStatus.OK;
            case Ucp.UCS_ERR_CANCELED -> CompletionStatus.CANCELLED;
            case Ucp.UCS_ERR_MESSAGE_TRUNCATED -> CompletionStatus.TRUNCATED;
            case Ucp.UCS_ERR_UNREACHABLE, Ucp.UCS_ERR_CONNECTION_RESET, Ucp.UCS_ERR_ENDPOINT_TIMEOUT ->
                CompletionStatus.UNREACHABLE;
            default -> CompletionStatus.FAILED;
        };
    }
}
