package org.batonmpi.jobs.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import mpi.MPI;
import org.batonmpi.Baton;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlightRecorderIT {
    @Test
    void recordsSwapsPausesAndSlowOperations(@TempDir Path directory) throws Exception {
        Path file = directory.resolve("rank0.jfr");
        TestJob.of(Recorded.class, 2).args(file.toString()).run().assertSuccess();

        List<RecordedEvent> events = RecordingFile.readAllEvents(file);
        RecordedEvent swap = named(events, "Swap").findFirst().orElseThrow();
        assertEquals("shm to tcp", swap.getString("from") + " to " + swap.getString("to"));
        assertTrue(
                named(events, "Pause").anyMatch(pause -> pause.getString("peer").equals("rank 1")));
        assertTrue(named(events, "SlowOperation")
                .anyMatch(slow -> slow.getDuration("waited").isPositive()));
    }

    private static Stream<RecordedEvent> named(List<RecordedEvent> events, String name) {
        return events.stream().filter(event -> event.getEventType().getName().equals("org.batonmpi." + name));
    }

    /** Rank 0 swaps, and then waits until another thread has seen it park. */
    public static final class Recorded {
        public static void main(String[] args) throws Exception {
            MPI.Init(args);
            if (MPI.COMM_WORLD.getRank() == 0) {
                try (Recording recording = new Recording()) {
                    recording.start();
                    Baton.transports().routeTo(1);
                    Baton.transports().use("tcp");
                    Thread main = Thread.currentThread();
                    Thread.ofPlatform().start(() -> {
                        while (LockSupport.getBlocker(main) == null || main.getState() != Thread.State.TIMED_WAITING) {
                            LockSupport.parkNanos(1_000_000);
                        }
                        MPI.COMM_SELF.send(null, 0, MPI.INT, 0, 0);
                    });
                    MPI.COMM_SELF.recv(null, 0, MPI.INT, 0, 0);
                    recording.dump(Path.of(args[0]));
                }
            }
            MPI.Finalize();
        }

        private Recorded() {}
    }
}
