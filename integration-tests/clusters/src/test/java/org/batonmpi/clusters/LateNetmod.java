package org.batonmpi.clusters;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import mpi.MPI;
import org.batonmpi.Baton;
import org.batonmpi.Transports;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;

/** Swaps through the netmods that it starts with; then each rank installs llc by itself, and rank 0 alone asks for it. */
public final class LateNetmod {
    private static final String CONTEXT = "test.context";

    private LateNetmod() {}

    /** A plug-in that hands the embedded framework to the program. */
    public static final class Door implements BundleActivator {
        @Override
        public void start(BundleContext context) {
            System.getProperties().put(CONTEXT, context);
        }

        @Override
        public void stop(BundleContext context) {}
    }

    static Path writeDoor(Path jar) throws IOException {
        String headers = """
                Manifest-Version: 1.0
                Bundle-ManifestVersion: 2
                Bundle-SymbolicName: door
                Bundle-Activator: org.batonmpi.clusters.LateNetmod$Door
                Import-Package: org.osgi.framework,org.batonmpi.spi
                """;
        String entry = Door.class.getName().replace('.', '/') + ".class";
        Manifest manifest = new Manifest(new ByteArrayInputStream(headers.getBytes(StandardCharsets.UTF_8)));
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest);
                InputStream in = LateNetmod.class.getResourceAsStream("/" + entry)) {
            out.putNextEntry(new JarEntry(entry));
            in.transferTo(out);
        }
        return jar;
    }

    public static void main(String[] args) throws BundleException {
        MPI.Init(args);
        Transports transports = Baton.transports();
        Traffic traffic = new Traffic();
        for (String netmod : List.of("auto", "portals4", "mxm", "tcp", "shm")) {
            traffic.round(() -> transports.use(netmod));
            Tour.report(traffic);
        }
        assertFalse(transports.available().contains("llc"));
        ((BundleContext) System.getProperties().remove(CONTEXT))
                .installBundle(args[0])
                .start();
        // Rank 0 hears from each rank after it has installed, and nobody else waits for anybody.
        MPI.COMM_WORLD.reduce(new int[1], 1, MPI.INT, MPI.SUM, 0);
        traffic.round(() -> {
            if (MPI.COMM_WORLD.getRank() == 0) {
                transports.use("llc");
            }
        });
        Tour.report(traffic);
        MPI.Finalize();
    }
}
