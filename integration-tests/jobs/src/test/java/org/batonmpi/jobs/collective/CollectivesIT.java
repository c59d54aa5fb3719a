package org.batonmpi.jobs.collective;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mpi.CartComm;
import mpi.Comm;
import mpi.Datatype;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.Request;
import mpi.UserFunction;
import mpi.User_function;
import org.batonmpi.harness.TestJob;
import org.batonmpi.mpi.comm.Communicator;
import org.junit.jupiter.api.Test;

class CollectivesIT {
    @Test
    void everyAlgorithmAgreesWithTheReferenceOnOneToNineRanks() {
        List<String> lines = TestJob.of(Ranks.class, 9)
                .jvm("-XX:TieredStopAtLevel=1")
                .timeout(Duration.ofMinutes(5))
                .run()
                .assertSuccess()
                .lines();
        assertEquals(9, lines.stream().filter("checked"::equals).count());
    }

    static final class Ranks {
        public static void main(String[] args) throws ReflectiveOperationException {
            MPI.Init(args);
            Intracomm world = MPI.COMM_WORLD;
            world.setErrhandler(MPI.ERRORS_RETURN);
            for (int cut = 0; cut < 5; cut++) {
                Intracomm part = world.split(world.getRank() < cut ? 0 : 1, 0);
                algorithms(part, 0);
                if (part.getSize() > 2) {
                    Method core = Comm.class.getDeclaredMethod("core");
                    core.setAccessible(true);
                    // The algorithms for several hosts are right anywhere, if every member chooses them.
                    Object state = ((Communicator) core.invoke(part)).collectiveState();
                    Field oneHost = state.getClass().getDeclaredField("oneHost");
                    oneHost.setAccessible(true);
                    oneHost.set(state, false);
                    algorithms(part, 1000);
                }
                part.free();
            }
            betweenGroups(world);
            neighbours(world);
            objects(world);
            overlapping(world);
            failuresTravelOn(world);
            allocatesNothing(world);
            System.out.println("checked");
            MPI.Finalize();
        }

        private static void algorithms(Intracomm comm, long firstSeed) {
            long seed = firstSeed + 100L * comm.getSize();
            // The largest is past the size at which two or three ranks go by segments.
            for (int count : new int[] {0, 1, 37, 700, 5003, comm.getSize() < 4 ? 200_003 : 33_001}) {
                for (int variant = 0; variant < (count > 10_000 ? 3 : 6); variant++) {
                    Trial trial = new Trial(comm, count, seed++, variant);
                    trial.reductions();
                    trial.broadcast();
                    trial.blocks();
                    trial.allToAll();
                }
            }
        }

        private static void betweenGroups(Intracomm world) {
            boolean low = world.getRank() < 3;
            Intracomm half = world.split(low ? 0 : 1, 0);
            Intercomm inter = world.createIntercomm(half, 0, low ? 3 : 0, 1);
            int rank = half.getRank();
            int[] others = (low ? IntStream.range(3, 9) : IntStream.range(0, 3)).toArray();
            int sum = IntStream.of(others).sum();
            int[] mine = new int[6000];
            Arrays.setAll(mine, i -> world.getRank() * i);
            int[] got = new int[6000];
            inter.barrier();
            inter.iAllReduce(mine, got, 6000, MPI.INT, MPI.SUM).waitFor();
            assertEquals(5999 * sum, got[5999]);
            int each = 6 / half.getSize();
            inter.reduceScatterBlock(mine, got, each, MPI.INT, MPI.SUM);
            assertEquals(rank * each * sum, got[0]);
            inter.allGather(new int[] {world.getRank()}, 1, MPI.INT, got, 1, MPI.INT);
            assertArrayEquals(others, Arrays.copyOf(got, others.length));
            inter.allToAll(mine, 1, MPI.INT, got, 1, MPI.INT);
            assertEquals(others[2] * rank, got[2]);
            int root = !low ? 1 : rank == 1 ? MPI.ROOT : MPI.PROC_NULL;
            int[] value = {world.getRank() + 40};
            inter.bcast(value, 1, MPI.INT, root);
            assertEquals(low ? world.getRank() + 40 : 41, value[0]);
            inter.scatter(mine, 1, MPI.INT, value, 1, MPI.INT, root);
            assertEquals(low ? world.getRank() + 40 : rank, value[0]);
            Arrays.fill(got, 0);
            inter.gather(value, 1, MPI.INT, got, 1, MPI.INT, root);
            assertEquals(root == MPI.ROOT ? 5 : 0, got[5]);
            inter.reduce(mine, got, 2, MPI.INT, MPI.MAX, root);
            assertEquals(root == MPI.ROOT ? 8 : 0, got[1]);
        }

        private static void neighbours(Intracomm world) {
            CartComm grid = world.createCart(new int[] {9, 1}, new boolean[] {false, true}, false);
            int rank = grid.getRank();
            int[] got = {-1, -1, -1, -1};
            grid.neighborAllToAll(new int[] {10 * rank, 10 * rank + 1, 2, 3}, 1, MPI.INT, got, 1, MPI.INT);
            assertArrayEquals(new int[] {rank == 0 ? -1 : 10 * rank - 9, rank == 8 ? -1 : 10 * rank + 10, 3, 2}, got);
            grid.iNeighborAllGather(new int[] {rank}, 1, MPI.INT, got, 1, MPI.INT)
                    .waitFor();
            assertArrayEquals(new int[] {rank - 1, rank == 8 ? -1 : rank + 1, rank, rank}, got);
        }

        private static void objects(Intracomm world) {
            int rank = world.getRank();
            String[] mine = {"", String.valueOf(rank)};
            String[] all = new String[9];
            world.Allgather(mine, 1, 1, MPI.OBJECT, all, 0, 1, MPI.OBJECT);
            assertEquals("012345678", String.join("", all));
            Op join = new Op(
                    new User_function() {
                        @Override
                        public void Call(Object in, int inAt, Object inOut, int at, int count, Datatype type) {
                            ((String[]) inOut)[at] = ((String[]) in)[inAt] + ((String[]) inOut)[at];
                        }
                    },
                    false);
            world.Scan(mine, 1, all, 2, 1, MPI.OBJECT, join);
            assertEquals("012345678".substring(0, rank + 1), all[2]);
            world.Bcast(all, 2, 1, MPI.OBJECT, 4);
            assertEquals("01234", all[2]);
        }

        private static void overlapping(Intracomm world) {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment sums = arena.allocate(ValueLayout.JAVA_LONG, 20);
                Request[] requests = new Request[20];
                for (int i = 0; i < requests.length; i++) {
                    sums.setAtIndex(ValueLayout.JAVA_LONG, i, i);
                    requests[i] = world.iAllReduce(sums.asSlice(8L * i), 1, MPI.LONG, MPI.SUM);
                }
                world.barrier();
                Request.waitAll(requests);
                for (int i = 0; i < requests.length; i++) {
                    assertEquals(9L * i, sums.getAtIndex(ValueLayout.JAVA_LONG, i));
                }
            }
        }

        private static void allocatesNothing(Intracomm world) {
            com.sun.management.ThreadMXBean threads =
                    (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
            double[] values = new double[9];
            long least = Long.MAX_VALUE;
            // After other tests' new arrays, it can take some 500 calls until this one has been cached.
            for (int round = 0; round < 100; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int i = 0; i < 10; i++) {
                    world.barrier();
                    world.allReduce(values, 9, MPI.DOUBLE, MPI.SUM);
                    world.allGather(values, 1, MPI.DOUBLE);
                }
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
            }
            assertEquals(0, least);
        }

        /** One rank's failure reaches everyone whose result depends on it, and the next collective works. */
        private static void failuresTravelOn(Intracomm world) {
            int rank = world.getRank();
            Op broken = new Op(
                    new UserFunction() {
                        @Override
                        public void call(Object in, Object inOut, int count, Datatype type) {
                            throw new IllegalStateException("out of order");
                        }
                    },
                    true);
            MPIException thrown = assertThrows(
                    MPIException.class,
                    () -> world.iAllReduce(new int[1], 1, MPI.INT, broken).waitFor());
            assertTrue(String.valueOf(thrown.getMessage()).contains("out of order"), thrown.getMessage());
            thrown = assertThrows(
                    MPIException.class, () -> world.allReduce(new int[3], rank == 5 ? 3 : 2, MPI.INT, MPI.SUM));
            assertEquals(MPI.ERR_TRUNCATE, thrown.getErrorClass());
            int[] one = {1};
            if (rank == 3) {
                // A call that refuses its arguments has not taken part, so the rank can make it again.
                assertThrows(MPIException.class, () -> world.allReduce(one, 2, MPI.INT, MPI.SUM));
            }
            world.allReduce(one, 1, MPI.INT, MPI.SUM);
            assertEquals(9, one[0]);
        }
    }
}
