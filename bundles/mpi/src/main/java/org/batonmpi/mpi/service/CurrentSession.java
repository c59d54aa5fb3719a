package org.batonmpi.mpi.service;

import mpi.Intracomm;
import mpi.MPI;
import org.batonmpi.Session;
import org.batonmpi.Transports;
import org.batonmpi.mpi.session.Lifecycle;
import org.batonmpi.spi.device.DeviceProvider;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** A handle on the process's session. As a component it also ends that session when this bundle or the core stops. */
@Component(
        service = Session.class,
        immediate = true,
        reference = @Reference(name = "core", service = DeviceProvider.class))
public final class CurrentSession implements Session {
    public CurrentSession() {}

    @Override
    public Session open() {
        Lifecycle.open();
        return this;
    }

    @Override
    public boolean isOpen() {
        return Lifecycle.currentOrNull() != null;
    }

    @Override
    public Intracomm world() {
        Lifecycle.current();
        return MPI.COMM_WORLD;
    }

    @Override
    public Transports transports() {
        return new CurrentTransports();
    }

    @Override
    public void close() {
        Lifecycle.close();
    }

    @Deactivate
    void deactivate() {
        Lifecycle.abandon();
    }
}
