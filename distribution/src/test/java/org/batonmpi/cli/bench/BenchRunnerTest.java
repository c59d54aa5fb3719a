package org.batonmpi.cli.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.batonmpi.cli.bench.Contender.Family;
import org.junit.jupiter.api.Test;

/** The contenders are shell scripts that print what ranks would. */
class BenchRunnerTest {
    private static final String GOOD = "echo finished 1 3.0 0 0.25; echo finished 0 2.0 1000.0 0.5";

    private final List<String> launches = new ArrayList<>();
    private final StringWriter said = new StringWriter();

    @Test
    void contendersTakeTurnsAtEachCaseAndAtGoingFirst() throws Exception {
        run("cg farm", contender("A", GOOD), contender("B", GOOD));
        assertEquals(List.of("A cg", "B cg", "A farm", "B farm", "B cg", "A cg", "B farm", "A farm"), launches);
    }

    @Test
    void takesTheWorstRankAndAllowsForRounding() throws Exception {
        Results results = run("cg", contender("A", GOOD), contender("B", GOOD.replace("1000.0", "1000.0000001")));
        Case row = results.rows().getFirst();
        assertFalse(results.anyFailed(), said.toString());
        assertEquals(3, results.figure(results.baton(), row).orElseThrow().median());
        assertEquals(0.5, results.compiling(results.baton(), row).orElseThrow().median());
    }

    @Test
    void failsAnotherChecksumASilentRankAndABadStatus() throws Exception {
        Results results = run(
                "cg",
                contender("A", GOOD),
                contender("B", GOOD.replace("1000.0", "1000.001")),
                contender("C", "echo finished 0 2.0 1000.0"),
                contender("D", GOOD + "; exit 3"));
        assertEquals(List.of("A cg", "B cg", "C cg", "D cg", "A cg"), launches, "a failed case is not run again");
        assertTrue(results.anyFailed());
        for (String reason : List.of(
                "B failed in cg: it gave the checksum 1000.001, but A gave 1000.0",
                "C failed in cg: it printed no result",
                "D failed in cg: it ended with status 3")) {
            assertTrue(said.toString().contains(reason), said.toString());
        }
    }

    @Test
    void eachWarmCaseHasAJobOfItsOwnWithTheWarmUp() throws Exception {
        Results results = run("latency echo", contender("A", "echo result $3 $1"));
        assertEquals(List.of("A latency", "A echo", "A latency", "A echo"), launches);
        assertEquals(
                new Quartiles(70, 70, 70, 2),
                results.figure(results.baton(), results.rows().getLast()).orElseThrow());
    }

    private Results run(String cases, Contender... contenders) throws Exception {
        Results results = new Results(Selection.DEFAULTS.of(cases), List.of(contenders));
        try (Workspace workspace = new Workspace()) {
            new BenchRunner(workspace, results, new BenchRunner.Plan(2, 70, 10, 1, false), new PrintWriter(said)).run();
        }
        return results;
    }

    private Contender contender(String name, String script) {
        return new Contender(
                name,
                Family.C,
                row -> true,
                row -> {
                    launches.add(name + " " + row.subject());
                    return List.of("sh", "-c", script, "sh");
                },
                Map.of());
    }
}
