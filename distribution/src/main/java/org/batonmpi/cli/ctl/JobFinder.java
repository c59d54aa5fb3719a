package org.batonmpi.cli.ctl;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batonmpi.cli.launch.LaunchException;
import org.batonmpi.link.control.JobFile;

/** Finds the job that the user means. */
final class JobFinder {
    /** A job that has just been started is not there until it has reached {@code MPI.Init}. */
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

    /** Returns this user's jobs whose rank 0 runs on this machine: under {@code TMPDIR} if that is set, else all. */
    private static List<JobFile> running() {
        try {
            UserPrincipal user = Files.getOwner(Path.of("/proc/self"));
            Path chosen = JobFile.chosenDirectory();
            Path directory = chosen != null ? chosen.toRealPath() : Path.of("/");
            Map<String, JobFile> jobs = new TreeMap<>();
            for (ProcessHandle process : ProcessHandle.allProcesses().toList()) {
                for (Path descriptor : descriptors(process)) {
                    read(descriptor, directory, user).ifPresent(job -> jobs.put(job.id(), job));
                }
            }
            return List.copyOf(jobs.values());
        } catch (IOException e) {
            throw new LaunchException("cannot look for jobs: " + e, e);
        }
    }

    private static List<Path> descriptors(ProcessHandle process) {
        try (Stream<Path> open = Files.list(Path.of("/proc", Long.toString(process.pid()), "fd"))) {
            return open.toList();
        } catch (IOException | UncheckedIOException endedOrNotOurs) {
            return List.of();
        }
    }

    private static Optional<JobFile> read(Path descriptor, Path directory, UserPrincipal user) {
        try {
            Path target = Files.readSymbolicLink(descriptor);
            boolean isJobFile = target.startsWith(directory)
                    && String.valueOf(target.getFileName()).startsWith(JobFile.PREFIX)
                    && Files.isRegularFile(descriptor)
                    && Files.getOwner(descriptor).equals(user);
            return isJobFile ? Optional.of(JobFile.parse(Files.readAllBytes(descriptor))) : Optional.empty();
        } catch (IOException incompleteOrClosedMeanwhile) {
            return Optional.empty();
        }
    }
}
