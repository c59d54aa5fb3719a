package org.batonmpi.cli.bench;

import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Runs the contenders in turn, round after round, so that a change in the machine's speed meets them all. */
final class BenchRunner {
    private static final Duration CASE_LIMIT = Duration.ofSeconds(20);

    private final Workspace workspace;
    private final Results results;
    private final int warmUpMs;
    private final int measureMs;
    private final PrintWriter progress;

    BenchRunner(Workspace workspace, Results results, int warmUpMs, int measureMs, PrintWriter progress) {
        this.workspace = workspace;
        this.results = results;
        this.warmUpMs = warmUpMs;
        this.measureMs = measureMs;
        this.progress = progress;
    }

    void run(int rounds) throws IOException, InterruptedException {
        for (int round = 1; round <= rounds; round++) {
            if (rounds > 1) {
                progress.println("round " + round + " of " + rounds);
            }
            for (Contender contender : results.contenders()) {
                for (List<Case> job : jobs(contender)) {
                    // Where the cores lie can follow from how long a job has run, so each round starts elsewhere.
                    Collections.rotate(job, -(round - 1) * job.size() / rounds);
                    while (!job.isEmpty()) {
                        runJob(contender, job);
                    }
                }
            }
        }
    }

    /** Puts together the cases that one job can run. */
    private Collection<List<Case>> jobs(Contender contender) {
        return results.rows().stream()
                .flatMap(row -> contender.stands().apply(row).stream())
                .distinct()
                .filter(row -> !results.hasFailed(contender, row))
                .collect(Collectors.groupingBy(
                        row -> row.subject().traits().ownJob() ? row : List.of(row.netmod(), row.ranks()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
    }

    /** Removes the cases that gave a result and, if the job failed, the one that it failed in. */
    private void runJob(Contender contender, List<Case> job) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(contender.command().apply(job.getFirst()));
        command.addAll(List.of(Integer.toString(warmUpMs), Integer.toString(measureMs)));
        job.forEach(row -> command.add(row.argument()));
        long waitedMs =
                job.getFirst().subject() == Subject.IDLE ? 1000 * job.getFirst().size() : 0;
        Duration limit = CASE_LIMIT
                .plusMillis(waitedMs + 100L * warmUpMs + 2L * measureMs)
                .multipliedBy(job.size() + 1L);
        Workspace.CommandResult outcome = workspace.run(command, contender.environment(), limit);
        Map<String, Double> values = new HashMap<>();
        for (String line : outcome.output().lines().toList()) {
            String[] words = line.split(" ");
            if (words.length == 3 && words[0].equals("result")) {
                values.put(words[1], Double.valueOf(words[2]));
            } else if (contender.family() == Contender.Family.BATON && outcome.problem() == null) {
                progress.println(line);
            }
        }
        while (!job.isEmpty()) {
            Case row = job.removeFirst();
            Double value = values.get(row.argument());
            if (value == null || (job.isEmpty() && outcome.problem() != null)) {
                results.fail(contender, row);
                progress.println(contender.name() + " failed in " + row.label() + ": it "
                        + Objects.requireNonNullElse(outcome.problem(), "printed no result\n" + outcome.output()));
                return;
            }
            results.add(contender, row, row.subject().traits().timedFromOutside() ? outcome.seconds() : value);
        }
    }
}
