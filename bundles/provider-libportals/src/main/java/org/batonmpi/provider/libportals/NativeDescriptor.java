package org.batonmpi.provider.libportals;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.batonmpi.provider.libportals.PortalsLibrary.PortalsFunction;
import org.batonmpi.provider.portals.MemoryDescriptor;
import org.batonmpi.provider.portals.OperationArguments;
import org.batonmpi.provider.portals.ReturnCode;
import org.batonmpi.provider.portals.TargetProcess;

/** A memory descriptor that starts at address zero, so that a local offset is an address. */
final class NativeDescriptor implements MemoryDescriptor {
    private final PortalsLibrary library;
    private final PendingOperations operations;
    private final long maxMessageSize;
    private final long handle;

    NativeDescriptor(NativeInterface network, NativeQueue queue) throws IOException {
        library = network.library;
        operations = queue.operations;
        maxMessageSize = network.limits().maxMessageSize();
        Abi abi = library.abi;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment raw = arena.allocate(abi.descriptor().bytes(), Long.BYTES);
            raw.set(ValueLayout.JAVA_LONG, abi.descriptor().start(), 0);
            raw.set(ValueLayout.JAVA_LONG, abi.descriptor().length(), -1);
            abi.writeHandle(raw, abi.descriptor().queue(), queue.handle);
            abi.writeHandle(raw, abi.descriptor().counter(), abi.constants().ctNone());
            library.call(PortalsFunction.MD_BIND, network.handle, raw.address(), network.result.address(), 0, 0, 0)
                    .check(PortalsFunction.MD_BIND.symbol);
        }
        handle = abi.readHandle(network.result);
    }

    @Override
    public ReturnCode put(TargetProcess target, OperationArguments put) {
        long address = addressOf(put);
        if (address == ExposedMemory.INVALID || !(target instanceof NativeTarget peer)) {
            return ReturnCode.ARG_INVALID;
        }
        PendingOperations.PendingOperation operation = operations.begin(peer, put, 2);
        ReturnCode code = library.call(
                PortalsFunction.PUT,
                handle,
                address,
                put.length,
                library.abi.constants().ackReq(),
                peer.id(),
                put.portalIndex,
                put.matchBits,
                put.remoteOffset,
                operation.number,
                put.headerData);
        return started(operation, code);
    }

    @Override
    public ReturnCode get(TargetProcess target, OperationArguments get) {
        if (addressOf(get) == ExposedMemory.INVALID || !(target instanceof NativeTarget peer)) {
            return ReturnCode.ARG_INVALID;
        }
        PendingOperations.PendingOperation operation = operations.begin(peer, get, 1);
        ReturnCode code = library.call(
                PortalsFunction.GET,
                handle,
                operation.landingAddress(),
                get.length,
                peer.id(),
                get.portalIndex,
                get.matchBits,
                get.remoteOffset,
                operation.number,
                0,
                0);
        return started(operation, code);
    }

    /** Releases it, unless an operation is under way. */
    boolean tryRelease() {
        return operations.isEmpty() && library.call(PortalsFunction.MD_RELEASE, handle, 0) == ReturnCode.OK;
    }

    private long addressOf(OperationArguments command) {
        return command.length > maxMessageSize
                ? ExposedMemory.INVALID
                : ExposedMemory.addressOf(command.data, command.localOffset, command.length);
    }

    private ReturnCode started(PendingOperations.PendingOperation operation, ReturnCode code) {
        if (code != ReturnCode.OK) {
            operations.end(operation);
        }
        return code;
    }
}
