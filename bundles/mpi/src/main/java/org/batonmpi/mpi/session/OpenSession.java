package org.batonmpi.mpi.session;

import java.io.IOException;
import mpi.MPIException;
import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.comm.CommunicatorRegistry;
import org.batonmpi.mpi.dynamic.JobConnector;
import org.batonmpi.mpi.dynamic.Ports;
import org.batonmpi.mpi.error.ErrorScope;
import org.batonmpi.mpi.message.FreedReceives;
import org.batonmpi.mpi.message.SendBuffer;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.Peer;
import org.batonmpi.spi.device.Senders;
import org.jspecify.annotations.Nullable;

/** All that lives from the opening of a session to its close. */
public final class OpenSession implements Senders {
    private final Device device;
    private final Termination termination;
    private final CommunicatorRegistry registry;
    private final SendBuffer sendBuffer;
    private final Ports ports;
    private final int threadLevel;
    private final long mainThreadId = Thread.currentThread().threadId();
    private volatile @Nullable Communicator parent;

    OpenSession(Device device, Termination termination, int threadLevel) {
        this.device = device;
        this.termination = termination;
        this.threadLevel = threadLevel;
        this.sendBuffer = new SendBuffer(device);
        this.registry =
                new CommunicatorRegistry(new ErrorScope(device, termination, ErrorScope.Handler.FATAL), sendBuffer);
        this.ports = new Ports(device);
        device.setSenders(this);
    }

    @Override
    public Iterable<Peer> of(int context) {
        return registry.sendersTo(context);
    }

    @Override
    public boolean mayOtherThreadsSend() {
        return HostFramework.isContainer() || ProgramThreads.mayHaveOthers();
    }

    /** Connects to the job that spawned this one, which waits for that in its own call. */
    void joinParent() {
        String port = device.job().parentPort();
        if (port != null && HostFramework.claimParent()) {
            Communicator joined = new JobConnector(registry, ports, world(), 0).connect(port);
            joined.setName("MPI_COMM_PARENT");
            parent = joined;
        }
    }

    public Device device() {
        return device;
    }

    public CommunicatorRegistry registry() {
        return registry;
    }

    public Communicator world() {
        return registry.world();
    }

    public @Nullable Communicator parent() {
        return parent;
    }

    public SendBuffer sendBuffer() {
        return sendBuffer;
    }

    public Ports ports() {
        return ports;
    }

    public Termination termination() {
        return termination;
    }

    public int threadLevel() {
        return threadLevel;
    }

    public boolean isMainThread() {
        return Thread.currentThread().threadId() == mainThreadId;
    }

    /** Handles an error that belongs to no communicator. It is thrown if the world's handler or self's says so. */
    public MPIException raise(Exception failure) {
        ErrorScope self = registry.self().errors();
        return (self.handler() == ErrorScope.Handler.RETURN ? self : world().errors()).raise(failure);
    }

    void close() throws IOException {
        try {
            disconnect(() -> {});
        } finally {
            finish();
        }
    }

    /** The first half of closing, which waits for the other ranks. See {@link Device#close}. */
    void disconnect(Runnable onPeerStalled) {
        ports.closeAll();
        registry.close();
        device.close(onPeerStalled);
    }

    /** The second half, which may touch the program's buffers and so belongs on the program's thread. */
    void finish() throws IOException {
        MPIException lost = FreedReceives.close();
        device.processManager().finish();
        if (lost != null) {
            throw lost;
        }
    }
}
