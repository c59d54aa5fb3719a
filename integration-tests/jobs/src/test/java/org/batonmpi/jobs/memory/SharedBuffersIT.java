package org.batonmpi.jobs.memory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.FileInputStream;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import mpi.MPI;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedBuffersIT {
    private static final Duration LIMIT = Duration.ofMinutes(5);

    @ParameterizedTest
    @ValueSource(strings = {"-XX:-DisableExplicitGC", "-XX:+DisableExplicitGC"})
    void droppedBuffersAreReclaimedHereAndAtThePeers(String option) {
        TestJob job = TestJob.of(Dropping.class, 2).jvm(option, "-Xmx64m", "-XX:+UseSerialGC");
        assertEquals(
                List.of("checked", "checked"),
                job.timeout(LIMIT).run().assertSuccess().lines());
    }

    @Test
    void buffersLeaveDescriptorsToConnectionsAndTheProgram() {
        List<String> job = TestJob.of(Hoarding.class, 2).command().words();
        Command limited = Command.of("sh", "-c", "ulimit -n 256 && exec \"$@\"", "sh", job);
        assertEquals(
                List.of("checked", "checked"),
                limited.timeout(LIMIT).run().assertSuccess().lines());
    }

    private static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(collector -> collector.getName().equals("MarkSweepCompact"))
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
    }

    static final class Dropping {
        private static final int LARGE = 12_000_000;
        private static final int SMALL = 40_000;

        public static void main(String[] args) {
            MPI.Init(args);
            large();
            small();
            alive();
            System.out.println("checked");
            MPI.Finalize();
        }

        private static void large() {
            int rounds = 40;
            for (int i = 0; i < rounds; i++) {
                ByteBuffer buffer = MPI.newByteBuffer(LARGE).putInt(LARGE - 4, MPI.COMM_WORLD.getRank() + i);
                long held = Holdings.descriptors(LARGE);
                assertTrue(held >= 1 && held <= 12, held + " buffers are held, for one that is live");
                MPI.COMM_WORLD.bcast(buffer, LARGE, MPI.BYTE, 0);
                assertEquals(i, buffer.getInt(LARGE - 4));
            }
            assertTrue(collections() <= rounds / 4, collections() + " collections");
            Holdings.await("the peer's dropped buffers were unmapped", () -> Holdings.mappings(LARGE) <= 24);
        }

        /** They run into the limit on descriptors long before their bytes matter. */
        private static void small() {
            long before = collections();
            for (int i = 0; i < 600; i++) {
                assertEquals(0, MPI.newByteBuffer(SMALL).getInt(0));
            }
            assertTrue(collections() - before <= 10, collections() - before + " collections");
            Holdings.await("the large buffers were gone", () -> Holdings.mappings(LARGE) == 0);
        }

        /** Collections that find nothing become rare, and buffers that cannot be shared are collected too. */
        private static void alive() {
            long before = collections();
            List<ByteBuffer> kept = new ArrayList<>();
            for (int i = 0; i < 800; i++) {
                kept.add(MPI.newByteBuffer(SMALL).putInt(0, i));
            }
            assertTrue(collections() - before <= 15, collections() - before + " collections");
            for (int i = 0; i < 5; i++) {
                assertEquals(LARGE, MPI.newByteBuffer(LARGE).capacity());
            }
            for (int i = 0; i < kept.size(); i++) {
                assertEquals(i, kept.get(i).getInt(0));
            }
        }
    }

    static final class Hoarding {
        public static void main(String[] args) throws IOException {
            List<Object> kept = new ArrayList<>();
            for (int i = 0; i < 300; i++) {
                kept.add(MPI.newByteBuffer(40_000));
            }
            MPI.Init(args);
            MPI.COMM_WORLD.barrier();
            for (int i = 0; i < 150; i++) {
                kept.add(new FileInputStream("/dev/null"));
            }
            assertEquals(256 / 16, Holdings.descriptors(40_000));
            assertEquals(450, kept.size());
            System.out.println("checked");
            MPI.Finalize();
        }
    }
}
