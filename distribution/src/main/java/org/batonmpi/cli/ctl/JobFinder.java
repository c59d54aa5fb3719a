package org.batonmpi.cli.ctl;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.batonmpi.cli.launch.LaunchException;
import org.batonmpi.shell.wire.JobFile;

/** Finds the job that the user means. */
final class JobFinder {
    /** A job offers its service a moment after {@code MPI.Init}, so that short ones never pay for it. */
    private static final Duration YOUNG_JOB = Duration.ofSeconds(3);

    private static final Duration RECHECK = Duration.ofMillis(100);

    private JobFinder() {}

    /** Returns the one job whose id starts so. */
    static JobFile only(String start) throws InterruptedException {
        List<JobFile> jobs = startingWith(start, YOUNG_JOB);
        if (jobs.isEmpty()) {
            throw new LaunchException(
                    start.isBlank()
                            ? "you have no job running on this machine"
                            : "you have no job '" + start + "' running on this machine; see 'baton ctl jobs'");
        }
        if (jobs.size() > 1) {
            throw new LaunchException(
                    "choose a job with --job: " + jobs.stream().map(JobFile::id).collect(Collectors.joining(", ")));
        }
        return jobs.getFirst();
    }

    /** Returns the job with this id, or else those whose ids start so, waiting a while if there are none. */
    static List<JobFile> startingWith(String start, Duration patience) throws InterruptedException {
        String wanted = start.strip();
        for (long deadline = System.nanoTime() + patience.toNanos(); ; Thread.sleep(RECHECK)) {
            List<JobFile> jobs = running().stream()
                    .filter(job -> job.id().regionMatches(true, 0, wanted, 0, wanted.length()))
                    .toList();
            if (!jobs.isEmpty() || System.nanoTime() >= deadline) {
                return jobs.stream()
                        .filter(job -> job.id().equals(wanted))
                        .findAny()
                        .map(List::of)
                        .orElse(jobs);
            }
        }
    }

    private static List<JobFile> running() {
        try {
            return JobFile.running();
        } catch (IOException e) {
            throw new LaunchException("cannot look for jobs: " + e, e);
        }
    }
}
