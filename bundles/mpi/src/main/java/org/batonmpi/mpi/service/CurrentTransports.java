package org.batonmpi.mpi.service;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;
import org.batonmpi.Transports;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.error.Checks;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.session.HostFramework;
import org.batonmpi.mpi.session.Lifecycle;
import org.batonmpi.mpi.session.OpenSession;
import org.batonmpi.spi.SettingCatalog;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.NetModInfo;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Component;

/** The routes of whichever session is open. */
@Component(service = Transports.class)
public final class CurrentTransports implements Transports {
    public CurrentTransports() {}

    @Override
    public void use(String netmod) {
        try {
            Lifecycle.current().device().routes().use(Objects.requireNonNull(netmod, "the netmod is null"));
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    @Override
    public String routeTo(int worldRank) {
        return routeTo(MPI.COMM_WORLD, worldRank);
    }

    @Override
    public String routeTo(Comm comm, int rank) {
        Channel channel = CommAccess.open(comm).pointToPoint();
        Checks.rank("the rank", rank, channel.size());
        try {
            return channel.device().routes().routeTo(channel.peer(rank));
        } catch (DeviceException e) {
            throw ErrorClass.translate(e);
        }
    }

    @Override
    public List<String> available() {
        return Lifecycle.current().device().routes().netmods();
    }

    @Override
    public String preferred() {
        return Lifecycle.current().device().routes().preferred();
    }

    @Override
    public Map<String, NetModInfo> describe() {
        OpenSession session = Lifecycle.currentOrNull();
        BundleContext context = HostFramework.context();
        Map<String, NetModInfo> found = new TreeMap<>();
        try {
            Settings settings = session != null ? session.device().settings() : Settings.ofFramework(context);
            if (session == null) {
                SettingCatalog.check(settings, context);
            }
            for (ServiceReference<NetMod> reference : context.getServiceReferences(NetMod.class, null)) {
                NetMod netmod = context.getService(reference);
                if (netmod != null) {
                    found.put(netmod.name(), netmod.describe(settings));
                    context.ungetService(reference);
                }
            }
        } catch (InvalidSyntaxException | IllegalArgumentException e) {
            throw new MPIException(ErrorClass.ARG, String.valueOf(e.getMessage()), e);
        }
        return found;
    }
}
