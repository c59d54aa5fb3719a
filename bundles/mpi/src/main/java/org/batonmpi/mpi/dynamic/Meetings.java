package org.batonmpi.mpi.dynamic;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.batonmpi.mpi.collective.Call;
import org.batonmpi.mpi.comm.Bridge;
import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.comm.Derivation;
import org.batonmpi.mpi.comm.Registry;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.process.Spawner;

/** Joins a group to one of any job, through a port that its root accepts on or calls. Each call is collective. */
public final class Meetings {
    private static final byte[] GREETING = {1};

    private final Registry registry;
    private final Ports ports;
    private final Communicator group;
    private final int root;

    public Meetings(Registry registry, Ports ports, Communicator group, int root) {
        this.registry = registry;
        this.ports = ports;
        this.group = group;
        this.root = root;
    }

    public Communicator accept(String port) {
        return bridge(Call.ACCEPT, ErrorClass.PORT, () -> answer(port, Long.MAX_VALUE));
    }

    public Communicator connect(String port) {
        return bridge(Call.CONNECT, ErrorClass.PORT, () -> {
            Line line = ports.call(port);
            try {
                line.timeout(Duration.ZERO);
                line.receive();
                line.send(GREETING);
            } catch (IOException e) {
                line.close();
                throw new IOException("the port was closed before it accepted this call", e);
            }
            return new LineTalk(line, false);
        });
    }

    /** Starts a job and accepts it. Only the root asks for the programs. */
    public Communicator spawn(Supplier<List<Spawner.Program>> programs) {
        return bridge(Call.SPAWN, ErrorClass.SPAWN, () -> {
            Device device = group.device();
            String port = ports.open();
            try {
                device.processManager().spawner().spawn(programs.get(), port);
                return answer(
                        port, device.settings().duration(Setting.ROUTE_TIMEOUT).toNanos());
            } finally {
                ports.close(port);
            }
        });
    }

    private Communicator bridge(Call call, int errorClass, Bridge.Opener opener) {
        return new Derivation(registry, group).bridge(call, root, errorClass, opener);
    }

    /** Returns the first caller that is still there. */
    private Bridge.Talk answer(String port, long limitNanos) throws IOException {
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
                return new LineTalk(line, true);
            } catch (IOException gone) {
                line.close();
            }
        }
    }

    /** One end speaks first, since two large frames sent at once would fill the socket in both directions. */
    private record LineTalk(Line line, boolean speaksFirst) implements Bridge.Talk {
        @Override
        public byte[] swap(byte[] frame) throws IOException {
            if (speaksFirst) {
                line.send(frame);
                return line.receive();
            }
            byte[] answer = line.receive();
            line.send(frame);
            return answer;
        }

        @Override
        public void close() {
            line.close();
        }
    }
}
