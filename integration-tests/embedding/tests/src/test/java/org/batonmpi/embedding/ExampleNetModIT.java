package org.batonmpi.embedding;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.ops4j.pax.exam.CoreOptions.bundle;

import java.util.stream.IntStream;
import mpi.Intracomm;
import mpi.MPI;
import org.batonmpi.Session;
import org.batonmpi.testkit.PaxExam;
import org.batonmpi.testkit.Ranks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.osgi.framework.BundleContext;

@ExtendWith(PaxExam.class)
@Ranks(2)
public class ExampleNetModIT {
    @Configuration
    public Option[] bundles() {
        return new Option[] {bundle("file:../../../distribution/examples/osgi/netmod/target/example-netmod.jar")};
    }

    @Test
    public void carriesALargeMessage(BundleContext context) {
        Session service = context.getService(context.getServiceReference(Session.class));
        try (Session session = service.open()) {
            Intracomm world = session.world();
            session.transports().use("unix");
            int[] numbers = IntStream.range(0, 1_000_000).toArray();
            int[] received = world.getRank() == 0 ? numbers : new int[numbers.length];
            world.bcast(received, received.length, MPI.INT, 0);
            assertArrayEquals(numbers, received);
            assertEquals("unix", session.transports().routeTo(1 - world.getRank()));
        }
    }
}
