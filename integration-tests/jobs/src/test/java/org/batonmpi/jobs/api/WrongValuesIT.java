package org.batonmpi.jobs.api;

import static mpi.MPI.COMM_WORLD;
import static org.batonmpi.jobs.api.Scenarios.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.stream.Stream;
import mpi.MPI;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** A program gets the values that were meant for it, or an error. */
class WrongValuesIT {
    @TestFactory
    Stream<DynamicContainer> typesAndFreedReceives() {
        return Stream.of("shm", "portals4")
                .map(netmod -> DynamicContainer.dynamicContainer(
                        netmod,
                        ApiIT.run(
                                TestJob.of(Scenarios.class, 2).netmod(netmod),
                                TypeScenarios.class,
                                FreedReceiveScenarios.class)));
    }

    @TestFactory
    Stream<DynamicTest> differentCollectives() {
        return ApiIT.run(TestJob.of(Scenarios.class, 3), CollectiveMismatchScenarios.class);
    }

    @Test
    void aFreedReceiveThatFailsEndsTheJob() {
        TestJob.of(FreedAndWrong.class, 1)
                .run()
                .assertStatus(MPI.ERR_TYPE)
                .assertErr("a freed receive failed", "sent MPI.FLOAT", "MPI.INT");
    }

    @Test
    void finalizeDeliversTheRestAndThrowsAFailureThatDidNotEndTheJob() {
        TestJob.of(FreedAndWrong.class, 1).args("return").run().assertSuccess().assertErr("a freed receive failed");
    }

    static final class FreedAndWrong {
        public static void main(String[] args) {
            MPI.Init(args);
            if (args.length > 0) {
                COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
            }
            String[] word = new String[1];
            COMM_WORLD.iRecv(new int[1], 1, MPI.INT, 0, 0).free();
            COMM_WORLD.iRecv(word, 1, MPI.OBJECT, 0, 0).free();
            COMM_WORLD.iRecv(new int[1], 1, MPI.INT, 0, 99).free();
            COMM_WORLD.send(new float[1], 1, MPI.FLOAT, 0, 0);
            COMM_WORLD.send(new String[] {"late"}, 1, MPI.OBJECT, 0, 0);
            assertFails(MPI.ERR_TYPE, MPI::Finalize, "a freed receive failed");
            assertEquals("late", word[0]);
        }
    }
}
