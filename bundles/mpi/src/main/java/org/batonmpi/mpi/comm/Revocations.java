package org.batonmpi.mpi.comm;

import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;

/**
 * Spreads the news that a communicator is revoked. A notice is an empty message whose tag is the receiver's own context
 * for that communicator. The revoker tells everyone. In case it dies halfway, whoever hears tells the next living
 * member, so the news goes round the ring of survivors.
 */
final class Revocations extends Operation {
    private final Device device;
    private final Registry registry;

    Revocations(Device device, Registry registry) {
        super(true);
        this.device = device;
        this.registry = registry;
    }

    void listen() {
        device.startReceive(this, null, Contexts.NOTICES, Device.ANY, Device.ANY, Data.EMPTY, 0, 0);
    }

    @Override
    protected void onDone() {
        DeviceException failure = Operations.failure(this);
        if (failure != null && failure.kind() == DeviceException.Kind.CLOSED) {
            return;
        }
        Communicator revoked = failure == null ? registry.findRevoked(Operations.tag(this)) : null;
        if (revoked != null) {
            revoke(revoked, false);
        }
        listen();
    }

    void revoke(Communicator communicator, boolean tellAll) {
        synchronized (this) {
            if (communicator.pointToPoint().failure() != null) {
                return;
            }
            DeviceException reason =
                    new DeviceException(DeviceException.Kind.REVOKED, "the communicator has been revoked");
            communicator.pointToPoint().shut(reason);
            communicator.subgroups().shut(reason);
            communicator.shutCollectives(reason);
        }
        tell(communicator.local(), communicator.rank() + 1, communicator.size() - 1, tellAll);
        if (communicator.isInter()) {
            tell(
                    communicator.remote(),
                    communicator.rank(),
                    communicator.remote().size(),
                    tellAll);
        }
    }

    /** Tells {@code count} members from {@code first} on: all of them, or only the first that is alive. */
    private void tell(Side side, int first, int count, boolean all) {
        for (int i = 0; i < (all ? count : Math.min(count, 1)); i++) {
            int rank = (first + i) % side.size();
            Operation notice = all ? new Operation() : new Relay(side, rank, count - 1);
            // Synchronous, so that it fails if the receiver is dead and this process does not know yet.
            device.startSend(
                    notice,
                    side.members().get(rank),
                    Contexts.NOTICES,
                    0,
                    side.context(rank),
                    Device.NO_SIGNATURE,
                    Data.EMPTY,
                    0,
                    0,
                    true);
        }
    }

    /** A notice that moves on to the next member if its receiver turns out to be dead. */
    private final class Relay extends Operation {
        private final Side side;
        private final int rank;
        private final int others;

        Relay(Side side, int rank, int others) {
            super(true);
            this.side = side;
            this.rank = rank;
            this.others = others;
        }

        @Override
        protected void onDone() {
            DeviceException failure = Operations.failure(this);
            if (failure != null && failure.kind() == DeviceException.Kind.PROCESS_FAILED) {
                tell(side, rank + 1, others, false);
            }
        }
    }
}
