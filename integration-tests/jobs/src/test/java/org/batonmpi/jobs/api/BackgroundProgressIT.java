package org.batonmpi.jobs.api;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackgroundProgressIT {
    @ParameterizedTest
    @ValueSource(strings = {"shm", "tcp"})
    void aLargeMessageReachesARankThatComputesAfterALongRunOfCalls(String netmod, @TempDir Path directory) {
        TestJob.of(CallsThenComputes.class, 2)
                .netmod(netmod)
                .args(directory.resolve("sent").toString())
                .run()
                .assertSuccess();
    }

    static final class CallsThenComputes {
        private static final double CALLING_SECONDS = 1.5;

        public static void main(String[] args) throws IOException {
            MPI.Init(args);
            Intracomm world = MPI.COMM_WORLD;
            Path sent = Path.of(args[0]);
            long[] message = new SplittableRandom(1).longs(1 << 18).toArray();
            long[] received = new long[message.length];
            double end = MPI.wtime() + CALLING_SECONDS;
            for (boolean[] goesOn = {true}; goesOn[0]; ) {
                goesOn[0] = MPI.wtime() < end;
                world.bcast(goesOn, 1, MPI.BOOLEAN, 0);
            }
            if (world.getRank() == 0) {
                world.send(message, message.length, MPI.LONG, 1, 0);
                Files.createFile(sent);
            } else {
                Request receive = world.Irecv(received, 0, received.length, MPI.LONG, 0, 0);
                while (!Files.exists(sent)) {
                    Thread.onSpinWait();
                }
                receive.Wait();
                assertArrayEquals(message, received);
            }
            MPI.Finalize();
        }
    }
}
