package org.batonmpi.clusters;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.Hosts;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.TestJob;
import org.batonmpi.harness.Tools;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs under a Slurm of the test's own, whose daemons live in one host's namespaces. */
class SlurmIT {
    private static final String CONFIGURATION = """
            ClusterName=test
            SlurmctldHost=host0(@ADDRESS@)
            SlurmUser=root
            AuthInfo=socket=@DIRECTORY@/munge.socket
            StateSaveLocation=@DIRECTORY@/state
            SlurmdSpoolDir=@DIRECTORY@/spool
            SlurmctldPidFile=@DIRECTORY@/slurmctld.pid
            SlurmdPidFile=@DIRECTORY@/slurmd.pid
            TmpFS=@DIRECTORY@
            ProctrackType=proctrack/linuxproc
            TaskPlugin=task/none
            SelectType=select/linear
            SchedulerParameters=batch_sched_delay=0
            SlurmdParameters=config_overrides
            MailProg=/bin/true
            NodeName=host0 NodeAddr=@ADDRESS@ CPUs=8
            PartitionName=all Nodes=host0 Default=YES State=UP
            """;

    /** The daemons end with this script, since they live in its process namespace. */
    private static final String DAEMONS = """
            set -e
            cd "$0"
            mkdir state spool
            # Nothing here uses control groups, and naming a plugin stops slurmd from looking for them.
            echo CgroupPlugin=cgroup/v1 >cgroup.conf
            (umask 077; head -c 128 /dev/urandom >munge.key)
            munged --force --key-file="$0/munge.key" --socket="$0/munge.socket" --pid-file="$0/munge.pid" \\
              --log-file="$0/munge.log" --seed-file="$0/munge.seed"
            slurmctld -D >&2 &
            slurmd -D >&2 &
            until [ "$(sinfo -h -o %t)" = idle ]; do kill -0 $!; sleep 0.1; done
            echo ready
            read -r end
            """;

    @TempDir
    static Path directory;

    private static Hosts hosts;
    private static Running daemons;

    @BeforeAll
    static void startSlurm() throws IOException {
        Stream.of("munged", "slurmctld", "slurmd", "srun").forEach(Tools::program);
        hosts = Hosts.create(directory, 1, 1);
        Files.writeString(
                directory.resolve("slurm.conf"),
                CONFIGURATION.replace("@DIRECTORY@", directory.toString()).replace("@ADDRESS@", Hosts.address(0, 0)));
        daemons = slurm("sh", "-c", DAEMONS, directory).start();
        daemons.awaitLine("ready");
    }

    @AfterAll
    static void stopSlurm() {
        try (Hosts made = hosts;
                Running started = daemons) {
            if (started != null && started.process().isAlive()) {
                started.send("end");
                started.await();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"pmi2", "pmix"})
    void runsAJobThatSwaps(String plugin) {
        Outcome outcome = slurm("srun", "--mpi=" + plugin, "-n", 3, TestJob.rankCommand(Tour.class), "tcp")
                .run();
        assertEquals(
                List.of("self shm shm", "self tcp tcp"), outcome.assertSuccess().lines());
    }

    @ParameterizedTest
    @ValueSource(strings = {"pmi2", "pmix"})
    void abortEndsTheStep(String plugin) {
        Outcome outcome = slurm("srun", "--mpi=" + plugin, "-n", 2, TestJob.rankCommand(Tour.class), "abort")
                .run();
        assertNotEquals(0, outcome.assertErr("rank 1 aborted").status());
    }

    @Test
    void withoutAPluginTheRanksRefuseToRunAlone() {
        Outcome outcome = slurm("srun", "--mpi=none", "-n", 2, TestJob.rankCommand(Tour.class))
                .run();
        assertNotEquals(0, outcome.assertErr("--mpi=pmi2").status());
        assertEquals("", outcome.out());
    }

    @Test
    void theManualsBatchScriptWorks() throws IOException {
        String manual = Files.readString(Distribution.checkout().resolve("docs/clusters.md"));
        int start = manual.indexOf("#!/bin/sh\n#SBATCH");
        String script = manual.substring(start, manual.indexOf("```", start));
        Path file = Files.writeString(
                directory.resolve("job.sh"),
                script.replace("app.jar", TestJob.classPathOf(Tour.class))
                        .replace("com.example.Main", Tour.class.getName()));
        Path output = directory.resolve("job.out");
        Outcome outcome = slurm("sbatch", "--wait", "--nodes=1", "--output=" + output, file)
                .run();
        assertEquals("self shm shm shm\n", Files.readString(output));
        outcome.assertSuccess();
    }

    private static Command slurm(Object... words) {
        return hosts.on(0, words)
                .env("SLURM_CONF", directory.resolve("slurm.conf").toString())
                .env("PATH", Distribution.baton().getParent() + ":" + System.getenv("PATH") + ":/usr/sbin:/sbin");
    }
}
