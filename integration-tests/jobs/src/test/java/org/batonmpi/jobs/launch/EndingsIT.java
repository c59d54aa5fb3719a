package org.batonmpi.jobs.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import mpi.Intracomm;
import mpi.MPI;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.TestJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** However a job ends, the cause is named, the status says so, and nothing is left. */
class EndingsIT {
    @TempDir
    Path temporary;

    /** Rank 1 waits for a word from rank 0's input and acts on it, while the others wait for rank 1. */
    public static final class Victim {
        public static void main(String[] args) throws Exception {
            MPI.Init(args);
            Intracomm world = MPI.COMM_WORLD;
            int[] order = new int[1];
            if (world.getRank() == 2) {
                new ProcessBuilder("sleep", "600").start();
            }
            world.barrier();
            if (world.getRank() == 0) {
                System.out.println("ready");
                order[0] = System.in.read();
                world.send(order, 1, MPI.INT, 1, 0);
            } else if (world.getRank() == 1) {
                world.recv(order, 1, MPI.INT, 0, 0);
                if (order[0] == 'a') {
                    world.abort(7);
                } else if (order[0] == 't') {
                    new Thread(new Semaphore(0)::acquireUninterruptibly).start();
                    throw new IllegalStateException("the program's own bug");
                }
                return;
            }
            world.recv(order, 1, MPI.INT, 1, 0);
        }
    }

    @Test
    void abortEndsTheJobWithItsCode() throws Exception {
        end(job -> job.send("abort")).assertStatus(7).assertErr("baton: rank 1 aborted the job with status 7");
    }

    @Test
    void anUncaughtExceptionEndsTheJobThoughAThreadLives() throws Exception {
        end(job -> job.send("throw"))
                .assertStatus(1)
                .assertErr("the program's own bug", "Victim.main(", "baton: rank 1 ");
    }

    @Test
    void aReturnWithoutFinalizeIsNamed() throws Exception {
        end(job -> job.send("return")).assertStatus(1).assertErr("baton: rank 1 exited without calling MPI.Finalize");
    }

    @Test
    void aKilledRankIsNamed() throws Exception {
        end(job -> job.rank(1).destroyForcibly()).assertStatus(137).assertErr("baton: rank 1 was killed by SIGKILL");
    }

    @Test
    void aKilledLauncherTakesTheRanksWithIt() throws Exception {
        end(job -> job.process().toHandle().destroyForcibly()).assertStatus(137);
    }

    @Test
    void controlCEndsTheJob() throws Exception {
        // A terminal signals the whole process group.
        end(job -> Command.of("sh", "-c", "kill -s INT -- -" + job.process().pid())
                        .run()
                        .assertSuccess())
                .assertStatus(130)
                .assertErr("baton: ");
    }

    @Test
    void aRankThatNeverJoinsDoesNotHangTheOthers() {
        Command.baton(
                        "run",
                        "-n",
                        2,
                        "--exec",
                        "sh",
                        "-c",
                        "[ $PMI_RANK = 1 ] || exec \"$@\"",
                        "sh",
                        TestJob.rankCommand(Ring.class))
                .run()
                .assertStatus(1)
                .assertErr("baton: rank 1 exited while the other ranks wait for it");
    }

    private Outcome end(Consumer<Running> fault) throws InterruptedException {
        List<String> words = Leftovers.confine(TestJob.of(Victim.class, 3), temporary)
                .command()
                .words();
        // A process group of its own, and SIGINT heeded even if the build runs in the background.
        try (Running job = Command.of("setsid", "env", "--default-signal=INT", words)
                .env("TMPDIR", temporary.toString())
                .start()) {
            job.awaitLine("ready");
            List<ProcessHandle> family = job.process().descendants().toList();
            assertEquals(5, family.size(), "three ranks, a rank's child and the janitor");
            assertEquals(1, temporary.toFile().list().length);
            fault.accept(job);
            Outcome outcome = job.await();
            Leftovers.awaitNone(family, temporary);
            return outcome;
        }
    }
}
