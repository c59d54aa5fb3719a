package org.batonmpi.pmi;

import java.io.IOException;
import java.util.List;

/** Tells from the environment what started this process. */
final class Launchers {
    /** Variables that hold the number of processes, under launchers that may have given no way to reach them. */
    private static final List<String> SIZES = List.of(
            "PMI_SIZE", "OMPI_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS", "MV2_COMM_WORLD_SIZE", "PALS_LOCAL_SIZE");

    private Launchers() {}

    /** Joins the job. The innermost launcher wins: {@code baton run} may run inside {@code mpiexec} inside Slurm. */
    static LauncherClient join(LaunchEnvironment environment) throws IOException {
        try {
            if (environment.has("PMI_SOCKET")) {
                return BatonClient.join(environment);
            }
            // Hydra's ranks inherit PMIx's variables when Slurm starts its proxies.
            if (environment.has("PMIX_NAMESPACE") && !environment.has("PMI_FD")) {
                return new PmixClient(environment);
            }
            if (environment.has("PMI_FD") || environment.has("PMI_PORT")) {
                return ClusterClient.join(environment);
            }
        } catch (IllegalCallerException | LinkageError e) {
            throw new IOException("this launcher needs native access: give java --enable-native-access=ALL-UNNAMED", e);
        }
        for (String variable : SIZES) {
            if (environment.number(variable, 1) > 1) {
                throw new IOException("this process is one of " + environment.text(variable) + " (" + variable
                        + "), but its launcher offers neither PMI-1 nor PMIx;"
                        + " give srun --mpi=pmi2 or --mpi=pmix, or use mpiexec or baton run");
            }
        }
        return new SingletonClient();
    }
}
