package org.batonmpi.shell;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.apache.felix.service.command.Descriptor;
import org.apache.felix.service.command.Parameter;
import org.batonmpi.shell.wire.CtlConnection;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.device.Device;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * Serves {@code baton ctl} and offers the Gogo commands, for as long as a session is open. In a container it is made
 * while a rank starts, so everything else in this bundle is loaded at the first call.
 */
@Component(
        immediate = true,
        service = ControlService.class,
        property = {
            "osgi.command.scope=baton",
            "osgi.command.function=status",
            "osgi.command.function=use",
            "osgi.command.function=install",
            "osgi.command.function=dump"
        })
public final class ControlService implements Consumer<Line> {
    private static final String EVERY_RANK = "" + CtlConnection.ALL_RANKS;

    private final BundleContext context;
    private final Device device;
    private final GogoBundles gogo;
    private final Semaphore installLock = new Semaphore(1);
    private final Set<Line> callers = ConcurrentHashMap.newKeySet();
    private final Closeable offer;

    /** Starts to serve. */
    @Activate
    public ControlService(BundleContext context, @Reference Device device) {
        this.context = context;
        this.device = device;
        gogo = new GogoBundles(context);
        offer = device.control().serveOperators(this);
    }

    @Override
    public void accept(Line line) {
        callers.add(line);
        try {
            new RequestHandler(context, device, gogo, installLock, new CtlConnection(line)).run();
        } finally {
            callers.remove(line);
        }
    }

    @Deactivate
    void close() throws IOException {
        offer.close();
        for (Line line : callers) {
            line.close();
        }
    }

    /** The Gogo command. */
    @Descriptor("Show the job's routes, providers and counts")
    public String status(
            @Descriptor("Only this rank") @Parameter(names = "--rank", absentValue = EVERY_RANK) int rank,
            @Descriptor("As JSON") @Parameter(names = "--json", presentValue = "true", absentValue = "false")
                    boolean json,
            @Descriptor("Draw the traffic for this many seconds") @Parameter(names = "--live", absentValue = "0")
                    int seconds)
            throws IOException, InterruptedException {
        if (seconds <= 0) {
            return new JobCommands(device).status(rank, json);
        }
        new JobCommands(device).live(rank, seconds, System.out::println);
        return "";
    }

    /** The Gogo command. */
    @Descriptor("Move the job's traffic to a netmod")
    public String use(
            @Descriptor("Only this rank's routes") @Parameter(names = "--rank", absentValue = EVERY_RANK) int rank,
            @Descriptor("A netmod, or auto") String netmod)
            throws IOException {
        return new JobCommands(device).use(rank, netmod);
    }

    /** The Gogo command. */
    @Descriptor("Add or upgrade a netmod on every rank, or on none")
    public String install(@Descriptor("The bundle's path on this rank's machine") String jar) throws IOException {
        try (InputStream in = new java.io.FileInputStream(jar)) {
            return new JobCommands(device).install(in.readNBytes(Line.MAX_FRAME_BYTES + 1));
        }
    }

    /** The Gogo command. */
    @Descriptor("Show queues, VCs, who waits for whom, and deadlocks")
    public String dump(@Descriptor("Only this rank") @Parameter(names = "--rank", absentValue = EVERY_RANK) int rank)
            throws InterruptedException {
        return new JobCommands(device).dump(rank);
    }
}
