package org.batonmpi.provider.ucx;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.batonmpi.fabric.port.NativePort;
import org.batonmpi.fabric.port.PortOptions;
import org.batonmpi.fabric.port.WorkRequest;
import org.batonmpi.posix.library.Native;
import org.batonmpi.provider.fabric.Medium;
import org.jspecify.annotations.Nullable;

/**
 * A UCP worker as a port: messages are active messages, and payloads go through its tag matching.
 *
 * <p>UCX has a handshake of its own, and 1.13 aborts the process in two cases around it. One is that an endpoint closes
 * in the middle while its worker lives on. So one side's first messages are of a kind that has to finish the handshake,
 * and an endpoint that is never confirmed is left to go with the worker. The other is that a worker goes while its
 * part of the handshake waits to be sent. Such a worker is never destroyed; later versions have no such trouble.
 *
 * <p>To abort a rendezvous, UCX 1.16 to 1.21 ask their cache of registrations to drop the memory, and crash if there
 * is no cache. There is none without UCX's memory hooks. So each payload comes with a registration, which UCX respects.
 */
final class UcxPort implements NativePort {
    private static final int HANDLER_ID = 1;

    /** What fits one segment of the transport, so that UCX need not put a message together again. */
    private static final int MESSAGE_BYTES = 8192 - 64;

    private static final int TCP_MESSAGE_BYTES = 60 << 10;

    /** More calls than the JVM lets a method handle have before it generates a class for it, which is at most 127. */
    private static final int WARM_UP_CALLS = 130;

    private static final long ANSWER_PATIENCE_NS = 500_000_000;

    /** How far an endpoint is in UCX's handshake, which one side starts and the other answers. */
    private enum WireupStage {
        CALLING,
        ANSWERING,
        CONFIRMED
    }

    private final UcxLibrary ucx;
    private final Medium medium;
    private final UcxWorker worker;
    private final PortCallbacks callbacks;
    private final int maxMessageBytes;
    private final long errorHandler;
    private final long eager;
    private final long greeting;
    private final long plain;
    private final long registered;
    private final long deferred;
    private final long deferredRegistered;
    private final long parts;
    private final long forced;
    private final long info;
    private final List<WorkRequest> pending = new ArrayList<>();
    private final List<Long> closing = new ArrayList<>();
    private final Map<Long, WireupStage> endpoints = new HashMap<>();
    /** How many are {@link WireupStage#CALLING}, so that a send usually needs no lookup. */
    private int calling;

    /** UCX may report an error from inside any call, but a port only from {@link #progress}. */
    private final Map<Long, Byte> errors = new HashMap<>();

    /** What an upcall threw, until {@link #progress} reports it. */
    private @Nullable Throwable upcallFailure;

    /** Whether the upcalls do anything: from the end of the constructor until {@link #close}. */
    private boolean open;

    UcxPort(UcxLibrary ucx, PortOptions options, PortCallbacks callbacks) throws IOException {
        this.ucx = ucx;
        this.callbacks = callbacks;
        medium = options.medium();
        maxMessageBytes = medium == Medium.TCP ? TCP_MESSAGE_BYTES : MESSAGE_BYTES;
        worker = new UcxWorker(ucx, options);
        eager = requestParams(Ucp.UCP_OP_ATTR_FIELD_FLAGS, Ucp.UCP_AM_SEND_FLAG_EAGER);
        greeting = requestParams(Ucp.UCP_OP_ATTR_FIELD_FLAGS, Ucp.UCP_AM_SEND_FLAG_EAGER | Ucp.UCP_AM_SEND_FLAG_REPLY);
        plain = requestParams(0, 0);
        registered = requestParams(Ucp.UCP_OP_ATTR_FIELD_MEMH, 0);
        // 1.13 does not say how much a receive got if it completes at once.
        deferred = requestParams(Ucp.UCP_OP_ATTR_FLAG_NO_IMM_CMPL, 0);
        deferredRegistered = requestParams(Ucp.UCP_OP_ATTR_FLAG_NO_IMM_CMPL | Ucp.UCP_OP_ATTR_FIELD_MEMH, 0);
        parts = requestParams(Ucp.UCP_OP_ATTR_FLAG_NO_IMM_CMPL | Ucp.UCP_OP_ATTR_FIELD_DATATYPE, 0);
        Native.setWord(parts + Ucp.REQUEST_DATATYPE, Ucp.UCP_DATATYPE_IOV);
        forced = requestParams(Ucp.UCP_OP_ATTR_FIELD_FLAGS, Ucp.UCP_EP_CLOSE_FLAG_FORCE);
        info = worker.struct();
        try {
            errorHandler = upcall("onError");
            long params = worker.struct();
            Native.setWord(
                    params,
                    Ucp.UCP_AM_HANDLER_PARAM_FIELD_ID
                            | Ucp.UCP_AM_HANDLER_PARAM_FIELD_FLAGS
                            | Ucp.UCP_AM_HANDLER_PARAM_FIELD_CB);
            Native.setInteger(params + Ucp.HANDLER_ID, HANDLER_ID);
            Native.setInteger(params + Ucp.HANDLER_FLAGS, Ucp.UCP_AM_FLAG_WHOLE_MSG);
            Native.setWord(params + Ucp.HANDLER_CB, upcall("onActiveMessage"));
            worker.check("set a handler", Native.call(ucx.setHandler, worker.handle, params, 0));
        } catch (IOException | RuntimeException | Error e) {
            worker.close();
            throw e;
        }
        open = true;
    }

    private long requestParams(int mask, int flags) {
        long params = worker.struct();
        Native.setInteger(params, mask);
        Native.setInteger(params + Ucp.REQUEST_FLAGS, flags);
        return params;
    }

    /**
     * Makes a C function of a handler. A throw that leaves an upcall ends the JVM, so each handler catches everything,
     * and the JVM must have nothing left to generate on the way in. Hence the handle is warmed up here, and all
     * handlers have one signature, whose adapter the first message links. C passes an argument that is not there as
     * rubbish.
     */
    @SuppressWarnings("restricted")
    private long upcall(String method) throws IOException {
        FunctionDescriptor signature = Native.signature(5);
        try {
            MethodHandle target = MethodHandles.lookup().bind(this, method, signature.toMethodType());
            for (int call = 0; call < WARM_UP_CALLS; call++) {
                long _ = (long) target.invokeExact(0L, 0L, 0L, 0L, 0L);
            }
            return Linker.nativeLinker()
                    .upcallStub(target, signature, worker.arena)
                    .address();
        } catch (Throwable e) {
            throw new IOException(description() + " could not be given a handler: " + e, e);
        }
    }

    long onActiveMessage(long unusedArgument, long unusedHeader, long unusedHeaderBytes, long data, long bytes) {
        try {
            if (open) {
                callbacks.onMessage(Native.MEMORY, data, (int) bytes);
            }
        } catch (Throwable e) {
            upcallFailure = e;
        }
        return Ucp.UCS_OK;
    }

    long onError(long unusedArgument, long peer, long status, long unusedFourth, long unusedFifth) {
        try {
            if (open) {
                errors.put(peer, (byte) status);
            }
        } catch (Throwable e) {
            upcallFailure = e;
        }
        return 0;
    }

    @Override
    public String description() {
        return worker.description();
    }

    @Override
    public String describe(long peer) {
        try {
            String lane = medium == Medium.RDMA
                    ? Printout.of(stream -> Native.call(ucx.epPrint, peer, stream, 0))
                            .messageLane()
                    : null;
            return lane == null ? description() : ucx.name + " over RDMA (" + lane + ")";
        } catch (IOException e) {
            return description();
        }
    }

    @Override
    public byte[] address() {
        return worker.address.clone();
    }

    @Override
    public int maxMessageBytes() {
        return maxMessageBytes;
    }

    @Override
    public long maxTaggedBytes() {
        return 1 << 30;
    }

    @Override
    public long connect(byte[] address) throws IOException {
        try (Arena arena = Arena.ofConfined()) {
            long params = arena.allocate(Ucp.STRUCT_BYTES, Long.BYTES).address();
            Native.setWord(
                    params,
                    Ucp.UCP_EP_PARAM_FIELD_REMOTE_ADDRESS
                            | Ucp.UCP_EP_PARAM_FIELD_ERR_HANDLING_MODE
                            | Ucp.UCP_EP_PARAM_FIELD_ERR_HANDLER);
            Native.setWord(
                    params + Ucp.EP_ADDRESS,
                    arena.allocateFrom(ValueLayout.JAVA_BYTE, address).address());
            // In the default mode UCX aborts the process when a peer dies.
            Native.setInteger(params + Ucp.EP_ERR_MODE, Ucp.UCP_ERR_HANDLING_MODE_PEER);
            Native.setWord(params + Ucp.EP_ERR_HANDLER_CB, errorHandler);
            worker.check("reach the peer", Native.call(ucx.epCreate, worker.handle, params, info));
        }
        long peer = Native.word(info);
        boolean calls = Arrays.compare(worker.address, address) < 0;
        endpoints.put(peer, calls ? WireupStage.CALLING : WireupStage.ANSWERING);
        calling += calls ? 1 : 0;
        return peer;
    }

    @Override
    public void confirm(long peer) {
        calling -= endpoints.put(peer, WireupStage.CONFIRMED) == WireupStage.CALLING ? 1 : 0;
    }

    @Override
    public void disconnect(long peer) {
        if (!endpoints.remove(peer, WireupStage.CONFIRMED)) {
            return;
        }
        long request = Native.call(ucx.epClose, peer, forced, 0);
        errors.remove(peer);
        if (request != 0 && !isError(request)) {
            closing.add(request);
        }
    }

    @Override
    public PostResult send(long peer, WorkRequest workRequest, int bytes) throws IOException {
        long buffer = workRequest.buffer().address();
        long params = calling != 0 && endpoints.get(peer) == WireupStage.CALLING ? greeting : eager;
        return started(workRequest, Native.call(ucx.amSend, peer, HANDLER_ID, 0, 0, buffer, bytes, params, 0, 0));
    }

    @Override
    public PostResult sendTagged(long peer, WorkRequest workRequest, long address, long length, long tag)
            throws IOException {
        long params = paramsOf(workRequest, plain, registered);
        return started(workRequest, Native.call(ucx.tagSend, peer, address, length, tag, params, 0));
    }

    /** Returns the parameters of a tagged operation. What lies in the work request's own buffer goes eagerly. */
    private static long paramsOf(WorkRequest workRequest, long without, long with) {
        Native.setWord(with + Ucp.REQUEST_MEMH, workRequest.registration());
        return workRequest.registration() == 0 ? without : with;
    }

    @Override
    public long register(long address, long length) throws IOException {
        return worker.register(address, length);
    }

    @Override
    public void deregister(long registration) {
        worker.deregister(registration);
    }

    @Override
    public PostResult receiveTagged(WorkRequest workRequest, long address, long length, long tag, long ignoreBits)
            throws IOException {
        long params = paramsOf(workRequest, deferred, deferredRegistered);
        return started(
                workRequest, Native.call(ucx.tagReceive, worker.handle, address, length, tag, ~ignoreBits, params));
    }

    @Override
    public boolean takesLoans() {
        return true;
    }

    @Override
    public PostResult receiveParts(WorkRequest workRequest, long vector, long tag, long ignoreBits) throws IOException {
        return started(workRequest, Native.call(ucx.tagReceive, worker.handle, vector, 3, tag, ~ignoreBits, parts));
    }

    private PostResult started(WorkRequest workRequest, long request) throws IOException {
        if (request == 0 || isError(request)) {
            worker.check("start a transfer", request);
            return PostResult.DONE;
        }
        workRequest.handle = request;
        pending.add(workRequest);
        return PostResult.PENDING;
    }

    private static boolean isError(long request) {
        return request < 0 && request >= Ucp.LAST_ERROR;
    }

    @Override
    public void cancel(WorkRequest workRequest) {
        Native.call(ucx.cancel, worker.handle, workRequest.handle, 0);
    }

    @Override
    public void progress() {
        Native.call(ucx.progress, worker.handle);
        if (!pending.isEmpty()) {
            reap();
        }
        if (!closing.isEmpty()) {
            closing.removeIf(this::freeIfOver);
        }
        if (!errors.isEmpty()) {
            errors.forEach((peer, status) -> callbacks.onPeerError(peer, description() + ": " + ucx.explain(status)));
            errors.clear();
        }
        if (upcallFailure != null) {
            callbacks.onUpcallFailure(upcallFailure);
            upcallFailure = null;
        }
    }

    private void reap() {
        int kept = 0;
        for (int i = 0; i < pending.size(); i++) {
            WorkRequest workRequest = pending.get(i);
            byte status = (byte)
                    Native.call(workRequest.receives ? ucx.receiveTest : ucx.checkStatus, workRequest.handle, info, 0);
            if (status == Ucp.UCS_INPROGRESS) {
                pending.set(kept++, workRequest);
            } else {
                Native.call(ucx.free, workRequest.handle);
                long bytes = workRequest.receives ? Native.word(info + Ucp.INFO_LENGTH) : 0;
                callbacks.onCompletion(workRequest, UcxLibrary.status(status), bytes);
            }
        }
        while (pending.size() > kept) {
            pending.removeLast();
        }
    }

    private boolean freeIfOver(long request) {
        boolean over = (byte) Native.call(ucx.checkStatus, request) != Ucp.UCS_INPROGRESS;
        if (over) {
            Native.call(ucx.free, request);
        }
        return over;
    }

    @Override
    public void close() {
        open = false;
        for (WorkRequest workRequest : pending) {
            if (workRequest.receives) {
                cancel(workRequest);
            }
        }
        for (long peer : List.copyOf(endpoints.keySet())) {
            disconnect(peer);
        }
        for (int round = 0; round < 100 && !closing.isEmpty(); round++) {
            Native.call(ucx.progress, worker.handle);
            closing.removeIf(this::freeIfOver);
        }
        if (ucx.minor == UcxLibrary.OLDEST_MINOR && !handshakesHaveLeft()) {
            worker.abandon();
            return;
        }
        for (long request : closing) {
            Native.call(ucx.free, request);
        }
        for (WorkRequest workRequest : pending) {
            Native.call(ucx.free, workRequest.handle);
        }
        worker.close();
    }

    /** Sends an empty message behind each answer that there may be, and tells whether they all find room in time. */
    private boolean handshakesHaveLeft() {
        if (medium == Medium.RDMA) {
            // Both sides send a request there, which waits for as long as the peer has not been heard.
            return endpoints.isEmpty();
        }
        long startNs = System.nanoTime();
        for (Map.Entry<Long, WireupStage> endpoint : endpoints.entrySet()) {
            if (endpoint.getValue() != WireupStage.ANSWERING) {
                continue;
            }
            long peer = endpoint.getKey();
            long request = Native.call(ucx.amSend, peer, HANDLER_ID, 0, 0, info, 0, eager, 0, 0);
            while (request != 0 && !isError(request) && !freeIfOver(request)) {
                if (System.nanoTime() - startNs > ANSWER_PATIENCE_NS) {
                    return false;
                }
                Native.call(ucx.progress, worker.handle);
                Thread.yield();
            }
        }
        return true;
    }
}
