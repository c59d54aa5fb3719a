package org.batonmpi.mpi.dynamic;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.batonmpi.mpi.collective.CollectiveKind;
import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.comm.CommunicatorFactory;
import org.batonmpi.mpi.comm.CommunicatorRegistry;
import org.batonmpi.mpi.comm.IntercommBuilder;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.process.Spawner;

/** Joins a group to one of any job, through a port that its root accepts on or calls. Each call is collective. */
public final class JobConnector {
    private static final byte[] GREETING = {1};

    private final CommunicatorRegistry registry;
    private final Ports ports;
    private final Communicator group;
    private final int root;

    public JobConnector(CommunicatorRegistry registry, Ports ports, Communicator group, int root) {
        this.registry = registry;
        this.ports = ports;
        this.group = group;
        this.root = root;
    }

    public Communicator accept(String port) {
        return createIntercomm(CollectiveKind.ACCEPT, ErrorClass.PORT, () -> acceptCaller(port, Long.MAX_VALUE));
    }

    public Communicator connect(String port) {
        return createIntercomm(CollectiveKind.CONNECT, ErrorClass.PORT, () -> {
            Line line = ports.call(port);
            try {
                line.timeout(Duration.ZERO);
                line.receive();
                line.send(GREETING);
            } catch (IOException e) {
                line.close();
                throw new IOException("the port was closed before it accepted this call", e);
            }
            return new LineLink(line, false);
        });
    }

    /** Starts a job and accepts it. Only the root asks for the programs. */
    public Communicator spawn(Supplier<List<Spawner.Program>> programs) {
        return createIntercomm(CollectiveKind.SPAWN, ErrorClass.SPAWN, () -> {
            Device device = group.device();
            String port = ports.open();
            try {
                device.processManager().spawner().spawn(programs.get(), port);
                return acceptCaller(
                        port, device.settings().duration(Setting.ROUTE_TIMEOUT).toNanos());
            } finally {
                ports.close(port);
            }
        });
    }

    private Communicator createIntercomm(CollectiveKind call, int errorClass, IntercommBuilder.LeaderFinder finder) {
        return new CommunicatorFactory(registry, group).createIntercomm(call, root, errorClass, finder);
    }

    /** Returns the first caller that is still there. */
    private IntercommBuilder.LeaderLink acceptCaller(String port, long limitNanos) throws IOException {
        while (true) {
            Line line = ports.accept(port, limitNanos);
            if (line == null) {
                throw new IOException(
                        "the spawned processes did not call MPI.Init within " + Setting.ROUTE_TIMEOUT.property());
            }
            try {
                line.timeout(Duration.ZERO);
                line.send(GREETING);
                line.receive();
                return new LineLink(line, true);
            } catch (IOException gone) {
                line.close();
            }
        }
    }

    /** One end speaks first, since two large frames sent at once would fill the socket in both directions. */
    private record LineLink(Line line, boolean speaksFirst) implements IntercommBuilder.LeaderLink {
        @Override
        public byte[] exchange(byte[] frame) throws IOException {
            if (speaksFirst) {
                line.send(frame);
                return line.receive();
            }
            byte[] reply = line.receive();
            line.send(frame);
            return reply;
        }

        @Override
        public void close() {
            line.close();
        }
    }
}
