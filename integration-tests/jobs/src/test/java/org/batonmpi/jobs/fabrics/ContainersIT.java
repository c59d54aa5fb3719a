package org.batonmpi.jobs.fabrics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mpi.Intracomm;
import mpi.MPI;
import org.batonmpi.Baton;
import org.batonmpi.harness.Command;
import org.batonmpi.harness.Hosts;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.TestJob;
import org.batonmpi.harness.Tools;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Four ranks in two containers on one kernel swap through every netmod. */
class ContainersIT {
    private static final int BYTES = 1 << 20;

    /** Makes the containers, each held by a process, and runs the job. $APART lists what each has for itself. */
    private static final String CONTAINERS = """
            set -e
            ip link set lo up
            mount -t tmpfs tmpfs /dev/shm
            mkdir "$WORK/tmp"
            flags=-m mounts=
            case $APART in *pid*) flags="$flags -pf --mount-proc" ;; esac
            case $APART in *ipc*) flags="$flags -i" ;; esac
            case $APART in *shm*) mounts="mount -t tmpfs tmpfs /dev/shm &&" ;; esac
            case $APART in *tmp*) mounts="$mounts mount -t tmpfs tmpfs $WORK/tmp &&" ;; esac
            for container in 0 1; do
              unshare $flags sh -c "$mounts touch $WORK/ready$container && exec sleep 600" >/dev/null &
              echo $! > "$WORK/holder$container"
              until [ -f "$WORK/ready$container" ]; do kill -0 $!; sleep 0.01; done
            done
            "$@"
            ls -A /dev/shm
            """;

    private static final String ENTER = """
            holder=$(cat "$WORK/holder$((PMI_RANK / 2))")
            exec nsenter -t "$holder" -m -i --pid="/proc/$holder/ns/pid_for_children" "$@"
            """;

    @TempDir
    Path work;

    @BeforeAll
    static void requireTools() {
        Tools.require(
                Command.of("unshare", "-rpfin", "--mount-proc", "true").run().status() == 0, "namespaces");
        Tools.program("ip");
        String info = Command.baton("info").run().assertSuccess().out();
        Tools.require(info.matches("(?s).*UCX [\\d.]+ over.*") && info.matches("(?s).*libfabric [\\d.]+ over.*"), info);
    }

    @ParameterizedTest
    @CsvSource({
        "ipc,llc",
        "ipc,mxm",
        "pid,llc",
        "pid,mxm",
        "shm,llc",
        "shm,mxm",
        "tmp,auto",
        "pid shm,auto",
        "pid tmp,mxm",
        "shm tmp,llc",
        "pid shm tmp ipc,auto"
    })
    void eachMediumIsUsedOnlyWhereItReaches(String apart, String netmod) {
        List<String> rank = TestJob.rankCommand(ContainersIT.class);
        Outcome outcome = Command.of(
                        List.of("unshare", "-rpfin", "--mount-proc", "--kill-child", "sh", "-c", CONTAINERS, "sh"),
                        Command.baton("run", "-n", 4, "--exec", "sh", "-c", ENTER, "sh")
                                .words(),
                        rank.subList(0, 2),
                        "-Djava.io.tmpdir=" + work.resolve("tmp"),
                        rank.subList(2, rank.size()))
                .env("WORK", work.toString())
                .env("TMPDIR", work.toString())
                .env("APART", apart)
                .env("BATON_NETMOD", netmod)
                .run()
                .assertSuccess();
        boolean pid = apart.contains("pid");
        boolean shm = apart.contains("shm");
        boolean sharesMemory = !(pid && shm && apart.contains("tmp"));
        assertEquals(
                List.of("llc llc", "mxm mxm", "portals4 portals4", "tcp tcp", sharesMemory ? "shm shm" : "shm tcp"),
                outcome.lines(),
                outcome::toString);
        String err = outcome.err();
        assertEquals(netmod.equals("llc") && (pid || shm), err.contains("libfabric's shared memory needs"), err);
        assertEquals(
                netmod.equals("mxm") && (pid || apart.contains("ipc")), err.contains("UCX's shared memory needs"), err);
        assertFalse(err.contains("full"), err);
    }

    @Test
    void alsoWithANetworkEachUnderHydra() throws IOException {
        try (Hosts hosts = Hosts.create(work, 2, 1)) {
            hosts.shareKernel();
            List<String> rank = new ArrayList<>(TestJob.rankCommand(ContainersIT.class));
            rank.add(2, "-Djava.io.tmpdir=/dev/shm");
            assertEquals(
                    List.of("llc llc", "mxm mxm", "portals4 portals4", "tcp tcp", "shm tcp"),
                    hosts.hydra(2, rank).run().assertSuccess().lines());
        }
    }

    /** Prints rank 0's routes, inside its container and to the other, after each swap. */
    public static void main(String[] args) {
        MPI.Init(args);
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.getRank();
        exchange(0);
        int round = 1;
        for (String netmod : List.of("llc", "mxm", "portals4", "tcp", "shm")) {
            Baton.transports().use(netmod);
            exchange(round++);
            if (rank == 0) {
                System.out.println(
                        Baton.transports().routeTo(1) + " " + Baton.transports().routeTo(2));
            }
            world.barrier();
        }
        MPI.Finalize();
    }

    private static void exchange(int round) {
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.getRank();
        ByteBuffer out = MPI.newByteBuffer(BYTES);
        ByteBuffer in = ByteBuffer.allocateDirect(BYTES).order(out.order());
        for (int distance = 1; distance < 4; distance++) {
            int peer = rank ^ distance;
            for (int bytes : new int[] {8, 20_000, BYTES}) {
                out.putInt(0, rank).putInt(bytes - 4, round + bytes);
                world.sendRecv(out, bytes, MPI.BYTE, peer, 0, in, bytes, MPI.BYTE, peer, 0);
                assertEquals(List.of(peer, round + bytes), List.of(in.getInt(0), in.getInt(bytes - 4)));
            }
        }
        world.barrier();
    }
}
