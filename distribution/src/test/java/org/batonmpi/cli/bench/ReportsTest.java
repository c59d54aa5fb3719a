package org.batonmpi.cli.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.batonmpi.cli.bench.Contender.Family;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReportsTest {
    private final List<Case> rows = Selection.DEFAULTS.of("cg sort match");
    private final Contender baton = contender("Baton", Family.BATON);
    private final Contender steady = contender("Steady", Family.C);
    private final Contender lucky = contender("Lucky", Family.C);
    private final Contender bindings = contender("Bindings", Family.JAVA);
    private final Contender pure = contender("Pure", Family.JAVA);
    private final Results results = new Results(rows, List.of(baton, steady, lucky, bindings, pure));

    /** In {@code cg} the median ratio to Steady is 4, while the ratio of the medians is 2 and that of the best rounds is 1. */
    @BeforeEach
    void measure() {
        add(baton, 0, 1, 2, 4);
        add(steady, 0, 4, 12, 2);
        add(lucky, 0, 1, 5, 5);
        add(bindings, 0, 2, 4, 8);
        results.addCompiling(baton, rows.getFirst(), 0.25);
        add(baton, 1, 2);
        add(steady, 1, 3);
        add(lucky, 1, 2);
        add(pure, 1, 16);
        add(baton, 2, 1);
        add(steady, 2, 50);
    }

    @Test
    void comparesWithinRoundsWithTheBestMedianAndLeavesQueuesOutOfTheMeans() {
        assertEquals("""
                | Case | Unit | Baton | Steady | Lucky | Bindings | Pure | Best C / Baton | Java peer / Baton | Baton compiling |
                | - | - | -: | -: | -: | -: | -: | -: | -: | -: |
                | cg | s | 2 | 4 | 5 | 4 | | 4x (2.25 to 5) | 2x (2 to 2) | 0.25 |
                | sort | s | 2 | 3 | 2 | | 16 | 1x | 8x | |
                | match 4000 | us | 1 | 50 | | | | 50x | | |

                Geometric means of the median ratios:
                - Best C / Baton: 2x over 2 cases
                - Java peer / Baton: 4x over 2 cases
                - Bindings / Baton: 2x over 1 case
                - Pure / Baton: 8x over 1 case
                """, Reports.table(results).replaceAll("([ -])\\1+", "$1"));
    }

    @Test
    void theCsvHasQuartilesAndEachPeersRatio() {
        assertEquals(
                List.of(
                        "case,size,buffer,netmod,ranks,contender,unit,median,lower,upper,rounds,ratio,ratio_lower,ratio_upper,compiling",
                        "cg,0,array,auto,2,Baton,s,2,1.5,3,3,1,1,1,0.25",
                        "cg,0,array,auto,2,Steady,s,4,3,8,3,4,2.25,5,"),
                Reports.csv(results).lines().limit(3).toList());
    }

    @Test
    void aFailureVoidsTheCasesOtherRounds() {
        results.fail(baton, rows.getFirst());
        assertTrue(Reports.table(results).contains("failed"));
        assertEquals(new Results.Mean(1, 1), results.mean(Family.C).orElseThrow());
    }

    @Test
    void thePlotIsXmlThatNamesEachRatio() throws Exception {
        byte[] svg = Plot.of(results).getBytes(StandardCharsets.UTF_8);
        String text = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(svg))
                .getDocumentElement()
                .getTextContent()
                .replaceAll("\\s+", " ");
        assertTrue(text.contains("Best C: geometric mean 2x Java peer: geometric mean 4x"), text);
        assertTrue(text.endsWith("cg 4x 2x sort 1x 8x match 4000 50x "), text);
    }

    private void add(Contender contender, int row, double... rounds) {
        for (double value : rounds) {
            results.add(contender, rows.get(row), value);
        }
    }

    private static Contender contender(String name, Family family) {
        return new Contender(name, family, row -> true, row -> List.of(), Map.of());
    }
}
