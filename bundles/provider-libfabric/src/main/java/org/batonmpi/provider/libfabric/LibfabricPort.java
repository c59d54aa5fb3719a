package org.batonmpi.provider.libfabric;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.batonmpi.fabric.port.NativePort;
import org.batonmpi.fabric.port.PortOptions;
import org.batonmpi.fabric.port.WorkRequest;
import org.batonmpi.posix.library.Native;
import org.batonmpi.provider.fabric.CompletionStatus;
import org.batonmpi.provider.fabric.Medium;
import org.jspecify.annotations.Nullable;

/** A libfabric endpoint as a port: messages land in a set of posted buffers, and payloads are tagged. */
final class LibfabricPort implements NativePort {
    private static final int RECEIVE_SLOTS = 64;
    private static final int BATCH = 16;

    /** What the shm provider injects, and so completes without the peer. */
    private static final int SHM_MESSAGE_BYTES = 4096;

    /** The eager limit of the network providers. */
    private static final int MESSAGE_BYTES = 16 << 10;

    private static final long READ_PATIENCE_NS = 1_000_000_000;

    private final Domain domain;
    private final @Nullable RegionFiles files;
    private final PortCallbacks callbacks;
    private final byte[] address;
    private final int maxMessageBytes;
    private final long maxTaggedBytes;
    private final boolean needsTwoProcesses;
    private final boolean takesLoans;
    private final boolean readsRemotely;
    private final long endpoint;
    private final long inject;
    private final long receive;
    private final long read;
    private final long entries;
    private final long error;
    private final List<OperationContext> operations = new ArrayList<>();
    private final ArrayDeque<OperationContext> unposted = new ArrayDeque<>();

    /** No address is removed: providers crash on messages from a removed peer, which may be on their way. */
    private final Map<String, Long> peers = new HashMap<>();

    private boolean closing;

    LibfabricPort(
            LibfabricLibrary library, PortOptions options, String job, PortCallbacks callbacks, boolean alwaysRegisters)
            throws IOException {
        this.callbacks = callbacks;
        Medium medium = options.medium();
        maxMessageBytes = medium == Medium.SHARED_MEMORY ? SHM_MESSAGE_BYTES : MESSAGE_BYTES;
        files = medium == Medium.SHARED_MEMORY ? new RegionFiles(job) : null;
        removeOrphans();
        domain = new Domain(library, options, files == null ? null : files.newName(), alwaysRegisters);
        // The TCP provider of 1.x crashes if its endpoint closes during a rendezvous, so it gets only messages.
        boolean fences = medium != Medium.TCP || library.major > 1;
        maxTaggedBytes = !fences || !domain.tagsPayloads
                ? 0
                : domain.maxBytes < 0 ? 1 << 30 : Math.min(domain.maxBytes, 1 << 30);
        needsTwoProcesses = medium == Medium.SHARED_MEMORY && library.major > 1;
        // The shm provider of 1.17 matches unexpected messages with the ignore bits of some earlier receive.
        boolean masks = medium != Medium.SHARED_MEMORY || library.major > 1;
        takesLoans = masks && domain.tagsLoans && domain.keepsOrder && domain.maxReceiveParts >= 3;
        readsRemotely = medium == Medium.RDMA && domain.isRxm;
        endpoint = domain.endpoint;
        inject = Ofi.function(endpoint, Ofi.EP_MSG, Ofi.MSG_INJECT);
        receive = Ofi.function(endpoint, Ofi.EP_MSG, Ofi.MSG_RECV);
        read = Ofi.function(domain.queue, Ofi.CQ_OPS, Ofi.CQ_OPS_READ);
        entries = domain.arena
                .allocate((long) BATCH * Ofi.ENTRY_BYTES, Long.BYTES)
                .address();
        error = domain.struct();
        try {
            address = domain.address();
            for (int i = 0; i < RECEIVE_SLOTS; i++) {
                OperationContext operation = new OperationContext(domain.arena, i, null);
                operations.add(operation);
                adopt(operation, domain.arena.allocate(maxMessageBytes, 64));
                unposted.addLast(operation);
            }
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private void adopt(OperationContext operation, MemorySegment buffer) throws IOException {
        operation.bufferRegistration = domain.register(buffer.address(), buffer.byteSize());
        operation.buffer = buffer.address();
    }

    private OperationContext operationOf(WorkRequest workRequest) {
        if (workRequest.handle == 0) {
            workRequest.handle = operations.size();
            operations.add(new OperationContext(domain.arena, operations.size(), workRequest));
        }
        return operations.get((int) workRequest.handle);
    }

    private OperationContext operationWithBuffer(WorkRequest workRequest) throws IOException {
        OperationContext operation = operationOf(workRequest);
        if (operation.buffer == 0) {
            adopt(operation, workRequest.buffer());
        }
        return operation;
    }

    @Override
    public String description() {
        return domain.description;
    }

    @Override
    public byte[] address() {
        return address.clone();
    }

    @Override
    public int maxMessageBytes() {
        return maxMessageBytes;
    }

    @Override
    public long maxTaggedBytes() {
        return maxTaggedBytes;
    }

    /** The shm provider of 2.6 crashes on a payload between two endpoints of one process. */
    @Override
    public boolean movesPayloadsWith(byte[] address) {
        return !needsTwoProcesses
                || files == null
                || !files.isOfThisProcess(new String(address, StandardCharsets.US_ASCII));
    }

    @Override
    public long connect(byte[] address) throws IOException {
        String key = HexFormat.of().formatHex(address);
        Long peer = peers.get(key);
        if (peer == null) {
            peer = domain.insert(address);
            peers.put(key, peer);
        }
        return peer;
    }

    @Override
    public void disconnect(long peer) {
        // The endpoint is unconnected, and its addresses go when it closes.
    }

    @Override
    public PostResult send(long peer, WorkRequest workRequest, int bytes) throws IOException {
        long buffer = workRequest.buffer().address();
        if (bytes <= domain.injectBytes) {
            return outcome(Native.call(inject, endpoint, buffer, bytes, peer, 0, 0), PostResult.DONE);
        }
        OperationContext operation = operationWithBuffer(workRequest);
        long function = Ofi.function(endpoint, Ofi.EP_MSG, Ofi.MSG_SEND);
        long descriptor = Domain.descriptor(operation.bufferRegistration);
        return outcome(
                Native.call(function, endpoint, buffer, bytes, descriptor, peer, operation.context),
                PostResult.PENDING);
    }

    @Override
    public PostResult sendTagged(long peer, WorkRequest workRequest, long address, long length, long tag)
            throws IOException {
        return post(Ofi.TAGGED_SEND, workRequest, address, length, peer, tag, operationOf(workRequest).context);
    }

    @Override
    public PostResult receiveTagged(WorkRequest workRequest, long address, long length, long tag, long ignoreBits)
            throws IOException {
        return post(Ofi.TAGGED_RECV, workRequest, address, length, Ofi.FI_ADDR_UNSPEC, tag, ignoreBits);
    }

    /** Calls {@code fi_trecv}, or {@code fi_tsend}, whose context comes where the other's ignore bits do. */
    private PostResult post(
            int entry, WorkRequest workRequest, long address, long length, long peer, long tag, long seventh)
            throws IOException {
        boolean own = length > 0 && address == workRequest.buffer().address();
        OperationContext operation = own ? operationWithBuffer(workRequest) : operationOf(workRequest);
        long descriptor = Domain.descriptor(own ? operation.bufferRegistration : workRequest.registration());
        return call(entry, operation, address, length, descriptor, peer, tag, seventh);
    }

    @Override
    public long register(long address, long length) throws IOException {
        return domain.register(address, length);
    }

    @Override
    public void deregister(long registration) {
        domain.deregister(registration);
    }

    @Override
    public boolean takesLoans() {
        return takesLoans;
    }

    @Override
    public PostResult receiveParts(WorkRequest workRequest, long vector, long tag, long ignoreBits) throws IOException {
        OperationContext operation = operationWithBuffer(workRequest);
        return call(
                Ofi.TAGGED_RECVV,
                operation,
                vector,
                operation.describeParts(workRequest.registration()),
                3,
                Ofi.FI_ADDR_UNSPEC,
                tag,
                ignoreBits);
    }

    private PostResult call(
            int entry,
            OperationContext operation,
            long second,
            long third,
            long fourth,
            long peer,
            long tag,
            long seventh)
            throws IOException {
        long function = Ofi.function(endpoint, Ofi.EP_TAGGED, entry);
        long result = Native.call(function, endpoint, second, third, fourth, peer, tag, seventh, operation.context, 0);
        operation.receiving = result == 0 && entry != Ofi.TAGGED_SEND;
        return outcome(result, PostResult.PENDING);
    }

    private PostResult outcome(long result, PostResult success) throws IOException {
        if (result == -Ofi.FI_EAGAIN) {
            return PostResult.REFUSED;
        }
        domain.check("start a transfer", result);
        return success;
    }

    @Override
    public void cancel(WorkRequest workRequest) {
        Native.call(
                Ofi.function(endpoint, Ofi.EP_OPS, Ofi.EP_OPS_CANCEL), endpoint, operationOf(workRequest).context, 0);
    }

    @Override
    public void progress() {
        // A buffer is posted again only now, after the program has had its turn to answer.
        while (!unposted.isEmpty() && repost(unposted.getFirst())) {
            unposted.removeFirst();
        }
        long count = Native.call(read, domain.queue, entries, BATCH);
        for (long entry = entries; entry < entries + count * Ofi.ENTRY_BYTES; entry += Ofi.ENTRY_BYTES) {
            complete(
                    Native.word(entry + Ofi.ENTRY_OP_CONTEXT), CompletionStatus.OK, Native.word(entry + Ofi.ENTRY_LEN));
        }
        if (count == -Ofi.FI_EAVAIL) {
            readError();
        }
    }

    private boolean repost(OperationContext operation) {
        long descriptor = Domain.descriptor(operation.bufferRegistration);
        return Native.call(
                        receive,
                        endpoint,
                        operation.buffer,
                        maxMessageBytes,
                        descriptor,
                        Ofi.FI_ADDR_UNSPEC,
                        operation.context)
                == 0;
    }

    private void readError() {
        Native.MEMORY.asSlice(error, Ofi.STRUCT_BYTES).fill((byte) 0);
        if (Native.call(Ofi.function(domain.queue, Ofi.CQ_OPS, Ofi.CQ_OPS_READERR), domain.queue, error, 0) > 0) {
            CompletionStatus status = LibfabricLibrary.status(Math.abs(Native.integer(error + Ofi.ERROR_ERR)));
            complete(Native.word(error + Ofi.ERROR_OP_CONTEXT), status, 0);
        }
    }

    private void complete(long context, CompletionStatus status, long bytes) {
        if (context == 0) {
            // An injected message has failed. Nothing says whose; its channel will find the peer gone or silent.
            return;
        }
        OperationContext operation = operations.get(OperationContext.numberOf(context));
        if (operation.workRequest != null) {
            operation.receiving = false;
            if (!closing) {
                callbacks.onCompletion(operation.workRequest, status, bytes);
            }
            return;
        }
        if (status == CompletionStatus.OK && !closing) {
            callbacks.onMessage(Native.MEMORY, operation.buffer, (int) bytes);
        }
        unposted.addLast(operation);
    }

    @Override
    public void close() {
        closing = true;
        if (readsRemotely) {
            endReceives();
        }
        domain.close();
        removeOrphans();
    }

    /**
     * RxM frees its connections and then handles the last completions. That of a rendezvous would send on a freed
     * connection, so none may be about to succeed. An RDMA read ends soon without the peer's help, or never succeeds.
     */
    private void endReceives() {
        for (OperationContext operation : operations) {
            if (operation.receiving) {
                cancel(Objects.requireNonNull(operation.workRequest));
            }
        }
        long startNs = System.nanoTime();
        while (isReceiving() && System.nanoTime() - startNs < READ_PATIENCE_NS) {
            progress();
        }
    }

    private boolean isReceiving() {
        for (OperationContext operation : operations) {
            if (operation.receiving) {
                return true;
            }
        }
        return false;
    }

    private void removeOrphans() {
        if (files != null) {
            files.removeOrphans();
        }
    }
}
