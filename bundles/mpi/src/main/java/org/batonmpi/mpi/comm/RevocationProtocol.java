package org.batonmpi.mpi.comm;

import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import mpi.MPIException;
import org.batonmpi.mpi.channel.RankTable;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;

/**
 * Spreads the news that a communicator is revoked. A notice is an empty message whose tag is the receiver's own context
 * for that communicator. The revoker tells everyone. In case it dies halfway, whoever hears tells the next living
 * member, so the news goes round the ring of survivors.
 *
 * <p>A notice with a text revokes only the collectives, because the members have called different ones, as the text says.
 */
final class RevocationProtocol extends Operation {
    private static final int TEXT_BYTES = 512;

    private final byte[] text = new byte[TEXT_BYTES];
    private final Data inbox = Data.of(MemorySegment.ofArray(text));
    private final Device device;
    private final CommunicatorRegistry registry;

    RevocationProtocol(Device device, CommunicatorRegistry registry) {
        super(true);
        this.device = device;
        this.registry = registry;
    }

    void listen() {
        device.startReceive(this, null, ContextAllocator.NOTICES, Device.ANY, Device.ANY, inbox, 0, TEXT_BYTES);
    }

    @Override
    protected void onDone() {
        DeviceException failure = Operations.failure(this);
        if (failure != null && failure.kind() == DeviceException.Kind.CLOSED) {
            return;
        }
        if (failure == null) {
            String notice = new String(text, 0, (int) Operations.length(this), StandardCharsets.UTF_8);
            Communicator revoked = registry.findRevoked(Operations.tag(this), notice);
            if (revoked != null) {
                applyNotice(revoked, notice, false);
            }
        }
        listen();
    }

    void applyNotice(Communicator communicator, String notice, boolean toAll) {
        if (notice.isEmpty()) {
            revoke(communicator, toAll);
        } else {
            shutCollectives(communicator, notice);
        }
    }

    void failCollectives(Communicator communicator, String reason) {
        if (communicator.collective().failure() != null) {
            return;
        }
        byte[] notice = reason.getBytes(StandardCharsets.UTF_8);
        // The others hear the reason before their sends to this process are refused.
        sendToAll(communicator.local(), notice);
        if (communicator.isInter()) {
            sendToAll(communicator.remote(), notice);
        }
        shutCollectives(communicator, reason);
    }

    private synchronized void shutCollectives(Communicator communicator, String reason) {
        if (communicator.collective().failure() == null) {
            MPIException meant = new MPIException(ErrorClass.NOT_SAME, reason);
            communicator.shutCollectives(new DeviceException(DeviceException.Kind.REVOKED, reason, meant));
        }
    }

    private void sendToAll(RankTable table, byte[] notice) {
        Data data = Data.of(MemorySegment.ofArray(notice));
        for (int rank = 0; rank < table.size(); rank++) {
            send(new Operation(), table, rank, data, Math.min(notice.length, TEXT_BYTES));
        }
    }

    void revoke(Communicator communicator, boolean toAll) {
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
        notifyMembers(communicator.local(), communicator.rank() + 1, communicator.size() - 1, toAll);
        if (communicator.isInter()) {
            notifyMembers(
                    communicator.remote(),
                    communicator.rank(),
                    communicator.remote().size(),
                    toAll);
        }
    }

    /** Tells {@code count} members from {@code first} on: all of them, or only the first that is alive. */
    private void notifyMembers(RankTable table, int first, int count, boolean all) {
        for (int i = 0; i < (all ? count : Math.min(count, 1)); i++) {
            int rank = (first + i) % table.size();
            Operation notice = all ? new Operation() : new Relay(table, rank, count - 1);
            send(notice, table, rank, Data.EMPTY, 0);
        }
    }

    private void send(Operation notice, RankTable table, int rank, Data data, int bytes) {
        // Synchronous, so that it fails if the receiver is dead and this process does not know yet.
        device.startSend(
                notice,
                table.members().get(rank),
                ContextAllocator.NOTICES,
                0,
                table.context(rank),
                Device.NO_SIGNATURE,
                data,
                0,
                bytes,
                true);
    }

    /** A notice that moves on to the next member if its receiver turns out to be dead. */
    private final class Relay extends Operation {
        private final RankTable table;
        private final int rank;
        private final int others;

        Relay(RankTable table, int rank, int others) {
            super(true);
            this.table = table;
            this.rank = rank;
            this.others = others;
        }

        @Override
        protected void onDone() {
            DeviceException failure = Operations.failure(this);
            if (failure != null && failure.kind() == DeviceException.Kind.PROCESS_FAILED) {
                notifyMembers(table, rank + 1, others, false);
            }
        }
    }
}
