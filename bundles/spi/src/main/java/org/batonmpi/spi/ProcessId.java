package org.batonmpi.spi;

import org.jspecify.annotations.Nullable;

/**
 * Names a process. Of two processes, the one that sorts first leads their pair.
 *
 * @param job the job and the number of its session, unique among the jobs that can meet
 * @param rank the rank in that job's world
 */
public record ProcessId(String job, int rank) implements Comparable<ProcessId> {
    @Override
    public int compareTo(ProcessId other) {
        int byJob = job.compareTo(other.job);
        return byJob != 0 ? byJob : Integer.compare(rank, other.rank);
    }

    // The generated forms would bootstrap method handles while a rank starts.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ProcessId id && rank == id.rank && job.equals(id.job);
    }

    @Override
    public int hashCode() {
        return job.hashCode() * 31 + rank;
    }
}
