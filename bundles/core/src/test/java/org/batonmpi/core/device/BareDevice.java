package org.batonmpi.core.device;

import org.batonmpi.spi.device.ControlPlane;
import org.batonmpi.spi.device.Peer;
import org.batonmpi.spi.device.Routes;
import org.batonmpi.spi.device.SharedMemory;
import org.batonmpi.spi.process.Job;
import org.batonmpi.spi.process.ProcessManager;

/** The messages of an engine, without a job around them. */
final class BareDevice extends EngineDevice {
    BareDevice(Engine engine) {
        super(engine);
    }

    @Override
    public Job job() {
        throw new UnsupportedOperationException();
    }

    @Override
    public ProcessManager processManager() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Peer peer(int worldRank) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Routes routes() {
        throw new UnsupportedOperationException();
    }

    @Override
    public SharedMemory sharedMemory() {
        throw new UnsupportedOperationException();
    }

    @Override
    public ControlPlane control() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close(Runnable onPeerStalled) {}
}
