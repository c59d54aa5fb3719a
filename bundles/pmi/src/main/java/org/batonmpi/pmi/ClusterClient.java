package org.batonmpi.pmi;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.batonmpi.pmi.wire.PmiMessage;
import org.batonmpi.spi.process.Job;
import org.batonmpi.spi.process.Spawner;

/** Talks PMI-1 to Hydra, or to Slurm's pmi2 plugin, over the descriptor that it left open. */
final class ClusterClient extends Pmi1Client {
    private static final String GREETED = "greeted";

    private final Job job;
    private final boolean slurm;

    private ClusterClient(ReplyMatcher replies, LaunchEnvironment environment) throws IOException {
        super(replies);
        int rank = environment.number("PMI_RANK");
        int size = environment.number("PMI_SIZE");
        slurm = isSlurm(environment);
        int localRank = environment.number("MPI_LOCALRANKID", 0);
        int localSize = environment.number("MPI_LOCALNRANKS", 0);
        if (localSize == 0) {
            String mapping = find("PMI_process_mapping");
            List<Integer> together = mapping == null ? List.of(rank) : ProcessMapping.ranksBeside(mapping, rank, size);
            localRank = Math.max(0, together.indexOf(rank));
            localSize = together.size();
        }
        job = describe(
                space,
                rank,
                size,
                localRank,
                localSize,
                slurm ? "slurm" : "hydra",
                environment.number("PMI_SPAWNED", 0) != 0);
    }

    /** Hydra may run inside a step of Slurm, and then sets a variable of its own. */
    private static boolean isSlurm(LaunchEnvironment environment) {
        return environment.has("SLURM_STEP_ID") && !environment.has("MPI_LOCALNRANKS");
    }

    static ClusterClient join(LaunchEnvironment environment) throws IOException {
        if (!environment.has("PMI_FD")) {
            throw new IOException("the launcher offers PMI on a port (PMI_PORT), where any user could pose as a rank;"
                    + " run mpiexec without -pmi-port");
        }
        return join(new InheritedStream(environment.number("PMI_FD")), environment);
    }

    static ClusterClient join(LauncherStream launcherStream, LaunchEnvironment environment) throws IOException {
        ReplyMatcher replies = new ReplyMatcher(launcherStream, isSlurm(environment));
        if (LaunchEnvironment.recall(GREETED) == null) {
            replies.require("response_to_init", greeting());
            LaunchEnvironment.remember(GREETED, "yes");
        }
        return new ClusterClient(replies, environment);
    }

    @Override
    public Job job() {
        return job;
    }

    @Override
    String spawnText(String text) throws IOException {
        if (text.isEmpty() || text.indexOf('\n') >= 0) {
            throw new IOException("Hydra cannot pass an empty word or a line break to a spawned program");
        }
        return text.replace("\\", "\\\\");
    }

    @Override
    public void spawn(List<Program> programs, String parentPort) throws IOException {
        List<Program> completed = new ArrayList<>();
        for (Program program : programs) {
            completed.add(new Program(likeThisJvm(program.command()), program.ranks(), program.info()));
        }
        super.spawn(completed, parentPort);
    }

    /** Gives a bare {@code java} this JVM's home, class path and module options, as {@code baton run} would. */
    private static List<String> likeThisJvm(List<String> command) {
        if (!command.getFirst().equals("java")) {
            return command;
        }
        String classPath = System.getProperty("java.class.path");
        List<String> rest = new ArrayList<>(command.subList(1, command.size()));
        for (int i = 0; i + 1 < rest.size() && rest.get(i).startsWith("-"); i++) {
            if (List.of("-cp", "-classpath", "--class-path").contains(rest.get(i))) {
                rest.set(i + 1, classPath + File.pathSeparator + rest.get(i + 1));
                break;
            }
        }
        rest.addAll(
                0,
                List.of(
                        System.getProperty("java.home") + "/bin/java",
                        "--enable-native-access=ALL-UNNAMED",
                        "--sun-misc-unsafe-memory-access=allow",
                        "-cp",
                        classPath));
        return rest;
    }

    @Override
    public Spawner spawner() {
        return slurm ? new NoSpawner("srun") : this;
    }

    @Override
    public void abort(int status, String reason) throws IOException {
        LauncherClient.printAbortReason(job, reason);
        replies.sendLast(PmiMessage.of("abort").with("exitcode", status));
    }

    @Override
    public void finish() throws IOException {
        FinalizeHook.schedule(this::sendFinalize);
    }

    @Override
    public void resume() {
        FinalizeHook.withdraw();
    }
}
