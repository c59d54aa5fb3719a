package org.batonmpi.spi.process;

import org.jspecify.annotations.Nullable;

/**
 * A process's place in its job.
 *
 * @param id the job's name, unique among the jobs that can meet, without spaces
 * @param rank this process's rank
 * @param size the number of ranks
 * @param localRank this process's place among the ranks on this host, from zero
 * @param localSize the number of ranks on this host
 * @param application which of the job's commands this process runs, from zero
 * @param launcher what started it, for messages; {@link #NO_LAUNCHER} for a plain {@code java} command
 * @param parentPort the port that the spawning job accepts on, if this job was spawned
 */
public record Job(
        String id,
        int rank,
        int size,
        int localRank,
        int localSize,
        int application,
        String launcher,
        @Nullable String parentPort) {
    /** The launcher of a one-rank job that nothing launched. */
    public static final String NO_LAUNCHER = "none";
}
