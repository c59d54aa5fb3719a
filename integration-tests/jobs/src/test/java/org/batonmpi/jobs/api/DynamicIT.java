package org.batonmpi.jobs.api;

import static mpi.MPI.COMM_WORLD;
import static org.batonmpi.jobs.api.Scenarios.assertFails;
import static org.batonmpi.jobs.api.Scenarios.rank;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import org.batonmpi.Baton;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;

/** Jobs that start or meet other jobs. */
class DynamicIT {
    @Test
    void spawnedRanksMergeWithTheirParents() {
        Outcome outcome = TestJob.of(Family.class, 2).run().assertSuccess();
        assertEquals(List.of("[parent 0, parent 1, first 0, second 1]"), outcome.lines());
    }

    static final class Family {
        public static void main(String[] args) {
            MPI.Init(args);
            Intercomm other = Intercomm.getParent();
            boolean isChild = !other.isNull();
            if (!isChild) {
                COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
                assertFails(
                        MPI.ERR_SPAWN,
                        () -> COMM_WORLD.spawn("no-such-program", null, 1, null, 0, null),
                        "no-such-program");
                String name = Family.class.getName();
                int[] codes = {-1, -1};
                other = COMM_WORLD.spawnMultiple(
                        new String[] {"java", "java"},
                        new String[][] {{name, "first"}, {name, "second"}},
                        new int[] {1, 1},
                        null,
                        1,
                        codes);
                assertArrayEquals(new int[2], codes);
            }
            Intracomm all = other.merge(isChild);
            String[] names = new String[4];
            all.allGather(
                    new String[] {(isChild ? args[0] : "parent") + " " + rank()}, 1, MPI.OBJECT, names, 1, MPI.OBJECT);
            if (all.getRank() == 3) {
                System.out.println(Arrays.toString(names));
            }
            all.free();
            other.disconnect();
            assertTrue(Intercomm.getParent().isNull());
            MPI.Finalize();
        }
    }

    @Test
    void separateJobsConnectAndSwapThroughEveryNetmod() {
        try (Running server = TestJob.of(Meeting.class, 1).start()) {
            String port = server.awaitLine("baton:");
            TestJob.of(Meeting.class, 1).args(port).run().assertSuccess();
            server.await().assertSuccess();
        }
    }

    static final class Meeting {
        public static void main(String[] args) {
            MPI.Init(args);
            boolean serves = args.length == 0;
            String port = serves ? Intracomm.openPort() : args[0];
            System.out.println(port);
            Intercomm other = serves ? COMM_WORLD.accept(port, 0) : COMM_WORLD.connect(port, 0);
            int[] data = new int[200_000];
            for (String netmod : Baton.transports().available()) {
                Arrays.fill(data, netmod.hashCode() + (serves ? 1 : 0));
                mpi.Request sent = other.iSend(data, data.length, MPI.INT, 0, 0);
                other.probe(0, 0);
                if (serves) {
                    Baton.transports().use(netmod);
                    assertEquals(netmod, Baton.transports().routeTo(other, 0));
                }
                other.barrier();
                int[] in = new int[data.length];
                other.recv(in, in.length, MPI.INT, 0, 0);
                sent.waitFor();
                assertTrue(Arrays.stream(in).allMatch(value -> value == netmod.hashCode() + (serves ? 0 : 1)));
            }
            other.disconnect();
            MPI.Finalize();
        }
    }
}
