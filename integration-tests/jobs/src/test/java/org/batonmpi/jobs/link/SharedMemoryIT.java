package org.batonmpi.jobs.link;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.IntBuffer;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import mpi.Intracomm;
import mpi.MPI;
import org.batonmpi.Baton;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.TestJob;
import org.batonmpi.harness.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shm and tcp netmods where shared memory is short, or the JVM or the kernel denies something. */
class SharedMemoryIT {
    private static final int INTS = 1 << 19;

    @ParameterizedTest
    @ValueSource(strings = {"size=64m", "size=1m", "ro"})
    void worksWithAtMostOneNoticeWhenDevShmIs(String options) {
        requireNamespaces();
        String script = "mount -t tmpfs -o \"$0\" tmpfs /dev/shm && \"$@\" && ls -A /dev/shm";
        List<String> job =
                TestJob.of(SharedMemoryIT.class, 4).args("shm").command().words();
        Outcome outcome = Command.of("unshare", "-rm", "sh", "-c", script, options, job)
                .run()
                .assertSuccess();
        assertEquals(Collections.nCopies(4, "right"), outcome.lines());
        long notices =
                outcome.err().lines().filter(line -> line.contains("/dev/shm")).count();
        assertTrue(notices <= (options.equals("size=64m") ? 0 : 1), outcome::toString);
    }

    @Test
    void worksWhenRanksCannotSeeEachOthersDescriptors() {
        requireNamespaces();
        Outcome outcome = Command.baton(
                        List.of("run", "-n", 2, "-cp", TestJob.classPathOf(SharedMemoryIT.class), "--exec"),
                        List.of("unshare", "-rpf", "--mount-proc", "--kill-child", Distribution.java()),
                        List.of("--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow"),
                        List.of("-XX:+PerfDisableSharedMem", SharedMemoryIT.class.getName(), "shm"))
                .run();
        assertEquals(List.of("right", "right"), outcome.assertSuccess().lines());
    }

    @Test
    void worksWithoutNativeAccess() {
        Outcome outcome = TestJob.of(SharedMemoryIT.class, 2)
                .jvm("--illegal-native-access=deny")
                .args("shm", "tcp")
                .run();
        assertEquals(Collections.nCopies(4, "right"), outcome.assertSuccess().lines());
    }

    private static void requireNamespaces() {
        boolean allowed =
                Command.of("sh", "-c", "unshare -rpf --mount-proc true").run().status() == 0;
        Tools.require(allowed, "user, mount and process namespaces");
    }

    /** Sends small and large messages from each rank to each, on the first netmod by default and then on the others. */
    public static void main(String[] netmods) {
        MPI.Init(netmods);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.getRank();
        int size = world.getSize();
        IntBuffer outgoing = MPI.newIntBuffer(INTS);
        IntBuffer incoming = MPI.newIntBuffer(INTS);
        for (String netmod : netmods) {
            if (!netmod.equals(netmods[0])) {
                Baton.transports().use(netmod);
            }
            for (int distance = 1; distance < size; distance++) {
                int to = (rank + distance) % size;
                int from = (rank + size - distance) % size;
                for (int count : new int[] {1, 3000, INTS}) {
                    IntStream.range(0, count).forEach(i -> outgoing.put(i, i * size + rank + count));
                    world.sendRecv(outgoing, count, MPI.INT, to, 0, incoming, count, MPI.INT, from, 0);
                    assertTrue(IntStream.range(0, count).allMatch(i -> incoming.get(i) == i * size + from + count));
                }
                assertEquals(netmod, Baton.transports().routeTo(to));
            }
            world.barrier();
            System.out.println("right");
        }
        MPI.Finalize();
    }
}
