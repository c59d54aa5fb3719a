package org.batonmpi.provider.software.portals;

import org.batonmpi.provider.portals.EventKind;
import org.batonmpi.provider.portals.FailureType;
import org.batonmpi.provider.portals.MemoryDescriptor;
import org.batonmpi.provider.portals.OperationArguments;
import org.batonmpi.provider.portals.ReturnCode;
import org.batonmpi.provider.portals.TargetProcess;

/** Checks operations and hands them to their target's link. */
final class SoftwareDescriptor implements MemoryDescriptor {
    private final SoftwareQueue queue;
    private final long maxMessageSize;

    SoftwareDescriptor(SoftwareQueue queue, long maxMessageSize) {
        this.queue = queue;
        this.maxMessageSize = maxMessageSize;
    }

    @Override
    public ReturnCode put(TargetProcess target, OperationArguments command) {
        return start(target, command, false);
    }

    @Override
    public ReturnCode get(TargetProcess target, OperationArguments command) {
        return start(target, command, true);
    }

    private ReturnCode start(TargetProcess target, OperationArguments command, boolean isGet) {
        if (!(target instanceof SoftwareTarget peer) || !isValid(command)) {
            return ReturnCode.ARG_INVALID;
        }
        if (!peer.isReachable()) {
            queue.post(isGet ? EventKind.REPLY : EventKind.SEND, FailureType.UNDELIVERABLE, command.userPointer);
            return ReturnCode.OK;
        }
        boolean sent = isGet ? peer.initiator.tryGet(queue, command) : peer.initiator.tryPut(queue, command);
        return sent ? ReturnCode.OK : ReturnCode.NO_SPACE;
    }

    private boolean isValid(OperationArguments command) {
        return SoftwareInterface.holds(command.data, command.localOffset, command.length)
                && command.length <= maxMessageSize
                && (command.portalIndex & -PortalsFrame.PORTALS) == 0
                && (command.remoteOffset & ~PortalsFrame.MAX_OFFSET) == 0;
    }
}
