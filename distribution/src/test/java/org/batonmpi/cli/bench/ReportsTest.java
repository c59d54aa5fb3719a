package org.batonmpi.cli.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.parsers.DocumentBuilderFactory;
import org.batonmpi.cli.bench.Contender.Family;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReportsTest {
    private final List<Case> rows = Selection.DEFAULTS.of("latency echo match");
    private final Contender baton = contender("Baton", Family.BATON);
    private final Contender first = contender("First", Family.C);
    private final Contender second = contender("Second", Family.C);
    private final Results results = new Results(rows, List.of(baton, first, second));

    @BeforeEach
    void measure() {
        add(baton, 1, 2, 1);
        add(baton, 1.5, 2, 1);
        add(first, 8, 3, 50);
        add(second, 9, 1, 60);
    }

    @Test
    void comparesBestRoundsWithTheBestPeerAndLeavesMatchingOutOfTheMean() {
        assertEquals("""
                | Case       | Unit |    Baton | First | Second | Best C / Baton |
                | ---------- | ---- | -------: | ----: | -----: | -------------: |
                | latency 8 B | us | 1 (+50%) | 8 | 9 | 8x |
                | echo 1 KiB | us | 2 (+0%) | 3 | 1 | 0.5x |
                | match 4000 | us | 1 (+0%) | 50 | 60 | 50x |

                Geometric mean against the best C library, over 2 cases on shared memory: 2x
                """.replaceAll("[ -]+", " "), Reports.table(results).replaceAll("[ -]+", " "));
        assertTrue(Reports.csv(results).contains("\nlatency,8,direct,auto,2,Baton,us,1.0,0.5,2\n"));
    }

    @Test
    void aFailureVoidsTheCasesOtherRounds() {
        results.fail(baton, rows.getFirst());
        assertTrue(Reports.table(results).contains("failed"));
        assertEquals(0.5, results.mean().orElseThrow(), 1e-9);
    }

    @Test
    void thePlotIsXmlThatNamesEachRatio() throws Exception {
        byte[] svg = Plot.of(results).getBytes(StandardCharsets.UTF_8);
        String text = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(svg))
                .getDocumentElement()
                .getTextContent();
        assertTrue(text.matches("(?s).*latency 8 B\\s+8x\\s+echo 1 KiB\\s+0.5x\\s+match 4000\\s+50x\\s*"), text);
    }

    private void add(Contender contender, double... values) {
        for (int i = 0; i < values.length; i++) {
            results.add(contender, rows.get(i), values[i]);
        }
    }

    private static Contender contender(String name, Family family) {
        return new Contender(name, family, Optional::of, row -> List.of(), Map.of());
    }
}
