package org.batonmpi.jobs.memory;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import mpi.Comm;
import mpi.Info;
import mpi.MPI;
import mpi.Request;
import mpi.Win;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;

/** Each part takes a second or two, and would take far longer than the job may if its cost were quadratic. */
class ManyObjectsIT {
    @Test
    void noCallSearchesAllThatTheProgramHolds() {
        TestJob job =
                TestJob.of(Ranks.class, 2).option("--unexpected-budget", "1MiB").timeout(Duration.ofMinutes(2));
        assertEquals(List.of("checked", "checked"), job.run().assertSuccess().lines());
    }

    static final class Ranks {
        private static final int MANY = 300_000;

        public static void main(String[] args) {
            MPI.Init(args);
            if (MPI.COMM_WORLD.getRank() == 0) {
                regions();
            } else {
                keys();
            }
            bufferedSends();
            System.out.println("checked");
            MPI.Finalize();
        }

        private static void regions() {
            Win win = new Win(MPI.INFO_NULL, MPI.COMM_SELF);
            int[][] buffers = new int[MANY][1];
            for (int[] buffer : buffers) {
                win.attach(buffer, 1);
            }
            int[] last = buffers[MANY - 1];
            win.fence(0);
            win.put(new int[] {7}, 1, MPI.INT, 0, win.getAddress(last), 1, MPI.INT);
            win.fence(0);
            assertEquals(7, last[0]);
            for (int i = MANY - 1; i >= 0; i--) {
                win.detach(buffers[i]);
            }
            win.free();
        }

        /** The attached buffer is full of messages that their receiver has no room for, while others pass by. */
        private static void bufferedSends() {
            Comm world = MPI.COMM_WORLD;
            int pending = MANY / 3;
            int[] value = {0};
            Request[] flood = new Request[200];
            ByteBuffer filler = ByteBuffer.allocateDirect(64 << 10);
            if (world.getRank() == 0) {
                for (int i = 0; i < flood.length; i++) {
                    flood[i] = world.iSend(filler, filler.capacity(), MPI.BYTE, 1, 0);
                }
                MPI.attachBuffer(new byte[pending * (Integer.BYTES + MPI.BSEND_OVERHEAD)]);
                for (int i = 0; i < pending; i++) {
                    world.bSend(new int[] {i}, 1, MPI.INT, 1, 1);
                }
                for (int i = 0; i < 2 * MANY; i++) {
                    world.bSend(value, 1, MPI.INT, 0, 2);
                    world.recv(value, 1, MPI.INT, 0, 2);
                }
                world.barrier();
                MPI.detachBuffer();
                Request.waitAll(flood);
                return;
            }
            world.barrier();
            for (int i = 0; i < flood.length; i++) {
                world.recv(filler, filler.capacity(), MPI.BYTE, 0, 0);
            }
            for (int i = 0; i < pending; i++) {
                world.recv(value, 1, MPI.INT, 0, 1);
                assertEquals(i, value[0]);
            }
        }

        private static void keys() {
            Info info = new Info();
            for (int i = 0; i < MANY; i++) {
                info.set("key" + i, "");
            }
            info.getKey(0);
            info.delete("key0");
            info.set("key" + MANY, "");
            for (int i = 0; i < MANY; i++) {
                assertEquals("key" + (i + 1), info.getKey(i));
            }
        }
    }
}
