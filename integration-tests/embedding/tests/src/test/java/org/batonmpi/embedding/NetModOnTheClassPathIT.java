package org.batonmpi.embedding;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import mpi.MPI;
import org.batonmpi.Baton;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;

/** A plain program gets a third party's netmod by having its jar on the class path. */
class NetModOnTheClassPathIT {
    private final Path bundle =
            Distribution.checkout().resolve("distribution/examples/osgi/netmod/target/example-netmod.jar");

    @Test
    void isChosenByName() {
        TestJob job =
                TestJob.of(NetModOnTheClassPathIT.class, 2).classPath(bundle).netmod("unix");
        assertEquals(List.of("unix", "unix"), job.run().assertSuccess().lines());
    }

    @Test
    void importsOnlyTheSpi() throws IOException {
        try (var jar = new java.util.jar.JarFile(bundle.toFile())) {
            String imports = jar.getManifest().getMainAttributes().getValue("Import-Package");
            assertEquals("org.batonmpi.spi,org.batonmpi.spi.netmod", imports.replaceAll(";version=\"[^\"]*\"", ""));
            assertFalse(jar.stream().anyMatch(entry -> entry.getName().startsWith("org/batonmpi")));
        }
    }

    public static void main(String[] arguments) {
        MPI.Init(arguments);
        System.out.println(Baton.transports().routeTo(1 - MPI.COMM_WORLD.getRank()));
        MPI.COMM_WORLD.barrier();
        MPI.Finalize();
    }
}
