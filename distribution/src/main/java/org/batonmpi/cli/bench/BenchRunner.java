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
import java.util.Optional;
import java.util.stream.Collectors;
import org.batonmpi.cli.bench.Workspace.CommandResult;

/** Runs each case on the contenders in turn, round after round, so that a change in the machine's speed meets them all. */
final class BenchRunner {
    private static final Duration CASE_LIMIT = Duration.ofMinutes(1);
    private static final Duration PROGRAM_LIMIT = Duration.ofMinutes(10);
    private static final String RESULT = "result ";

    private final Workspace workspace;
    private final Results results;
    private final Plan plan;
    private final PrintWriter progress;
    private final Map<Case, Answer> firstAnswers = new HashMap<>();

    /**
     * How much is run.
     *
     * @param scale what a whole program's steps are multiplied by
     * @param shareJobs whether warm cases run in one job where they can
     */
    record Plan(int rounds, int warmUpMs, int measureMs, double scale, boolean shareJobs) {}

    private record Answer(Contender contender, ProgramReport report) {}

    BenchRunner(Workspace workspace, Results results, Plan plan, PrintWriter progress) {
        this.workspace = workspace;
        this.results = results;
        this.plan = plan;
        this.progress = progress;
    }

    void run() throws IOException, InterruptedException {
        List<Contender> turns = new ArrayList<>(results.contenders());
        for (int round = 1; round <= plan.rounds(); round++) {
            if (plan.rounds() > 1) {
                progress.println("round " + round + " of " + plan.rounds());
            }
            for (List<Case> job : jobs()) {
                for (Contender contender : turns) {
                    runAll(contender, job);
                }
            }
            Collections.rotate(turns, -1);
        }
    }

    private Collection<List<Case>> jobs() {
        return results.rows().stream()
                .collect(Collectors.groupingBy(
                        row -> plan.shareJobs() && !row.subject().traits().ownJob()
                                ? List.of(row.netmod(), row.ranks())
                                : row,
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
    }

    private void runAll(Contender contender, List<Case> job) throws IOException, InterruptedException {
        List<Case> left = new ArrayList<>(job);
        left.removeIf(row -> !contender.runs().test(row) || results.hasFailed(contender, row));
        while (!left.isEmpty()) {
            if (left.getFirst().subject().isProgram()) {
                runProgram(contender, left.removeFirst());
            } else {
                runCases(contender, left);
            }
        }
    }

    private void runProgram(Contender contender, Case row) throws IOException, InterruptedException {
        Duration limit = PROGRAM_LIMIT.multipliedBy((long) Math.ceil(plan.scale()));
        CommandResult outcome = launch(contender, row, List.of(Double.toString(plan.scale())), limit);
        Optional<ProgramReport> parsed = ProgramReport.parse(outcome.output(), row.ranks());
        if (parsed.isEmpty() || outcome.problem() != null) {
            fail(contender, row, problem(outcome));
            return;
        }
        ProgramReport report = parsed.get();
        Answer first = firstAnswers.computeIfAbsent(row, it -> new Answer(contender, report));
        if (!report.agreesWith(first.report())) {
            fail(
                    contender,
                    row,
                    "gave the checksum " + report.checksum() + ", but "
                            + first.contender().name() + " gave "
                            + first.report().checksum());
            return;
        }
        results.add(contender, row, report.seconds());
        report.compiling().ifPresent(seconds -> results.addCompiling(contender, row, seconds));
    }

    /** Runs one job. Removes the cases that gave a result and, if the job failed, the one that it failed in. */
    private void runCases(Contender contender, List<Case> job) throws IOException, InterruptedException {
        List<String> arguments =
                new ArrayList<>(List.of(Integer.toString(plan.warmUpMs()), Integer.toString(plan.measureMs())));
        job.forEach(row -> arguments.add(row.argument()));
        long waitedMs =
                job.getFirst().subject() == Subject.IDLE ? 1000 * job.getFirst().size() : 0;
        Duration limit = CASE_LIMIT
                .plusMillis(waitedMs + 10L * plan.warmUpMs() + 2L * plan.measureMs())
                .multipliedBy(job.size());
        CommandResult outcome = launch(contender, job.getFirst(), arguments, limit);
        Map<String, Double> values = outcome.output()
                .lines()
                .filter(line -> line.startsWith(RESULT))
                .map(line -> line.split(" "))
                .collect(Collectors.toMap(words -> words[1], words -> Double.valueOf(words[2])));
        while (!job.isEmpty()) {
            Case row = job.removeFirst();
            Double value = values.get(row.argument());
            if (value == null || (job.isEmpty() && outcome.problem() != null)) {
                fail(contender, row, problem(outcome));
                return;
            }
            results.add(contender, row, row.subject() == Subject.START ? outcome.seconds() : value);
        }
    }

    /** Runs a job, and passes on whatever else Baton said in it. */
    private CommandResult launch(Contender contender, Case row, List<String> arguments, Duration limit)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(contender.command().apply(row));
        command.addAll(arguments);
        CommandResult outcome = workspace.run(command, contender.environment(), limit);
        if (contender.family() == Contender.Family.BATON && outcome.problem() == null) {
            outcome.output()
                    .lines()
                    .filter(line -> !line.startsWith(RESULT) && !line.startsWith(ProgramReport.PREFIX))
                    .forEach(progress::println);
        }
        return outcome;
    }

    private static String problem(CommandResult outcome) {
        return Objects.requireNonNullElse(outcome.problem(), "printed no result\n" + outcome.output());
    }

    private void fail(Contender contender, Case row, String problem) {
        results.fail(contender, row);
        progress.println(contender.name() + " failed in " + row.label() + ": it " + problem);
    }
}
