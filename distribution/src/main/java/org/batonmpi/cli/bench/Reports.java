package org.batonmpi.cli.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batonmpi.cli.bench.Contender.Family;

/** The results as text. */
final class Reports {
    private static final MathContext DIGITS = new MathContext(3);

    private Reports() {}

    /** Returns a Markdown table whose columns line up, and the geometric mean. */
    static String table(Results results) {
        List<Family> families = results.contenders().stream()
                .map(Contender::family)
                .distinct()
                .skip(1)
                .toList();
        List<String> head = new ArrayList<>(List.of("Case", "Unit"));
        results.contenders().forEach(contender -> head.add(contender.name()));
        families.forEach(family -> head.add(family == Family.C ? "Best C / Baton" : "Best Java / Baton"));
        List<List<String>> lines = new ArrayList<>(List.of(head));
        for (Case row : results.rows()) {
            List<String> line =
                    new ArrayList<>(List.of(row.label(), row.subject().traits().unit()));
            for (Contender contender : results.contenders()) {
                String missing = results.hasFailed(contender, row) ? "failed" : "";
                line.add(results.figure(contender, row).map(Reports::cell).orElse(missing));
            }
            for (Family family : families) {
                line.add(results.ratio(family, row).stream()
                        .mapToObj(Reports::times)
                        .findAny()
                        .orElse(""));
            }
            lines.add(line);
        }
        StringBuilder text = new StringBuilder(align(lines));
        results.mean()
                .ifPresent(mean ->
                        text.append("\nGeometric mean against the best C library, over %d cases on shared memory: %s\n"
                                .formatted(results.rowsOfMean().size(), times(mean))));
        return text.toString();
    }

    /** Returns one line for each case and contender. */
    static String csv(Results results) {
        StringBuilder text = new StringBuilder("case,size,buffer,netmod,ranks,contender,unit,best,spread,rounds\n");
        for (Case row : results.rows()) {
            for (Contender contender : results.contenders()) {
                results.figure(contender, row)
                        .ifPresent(figure -> text.append(Stream.of(
                                        row.subject(),
                                        row.size(),
                                        row.buffer(),
                                        row.netmod(),
                                        row.ranks(),
                                        contender.name(),
                                        row.subject().traits().unit(),
                                        figure.best(),
                                        number(figure.spread()),
                                        figure.rounds())
                                .map(String::valueOf)
                                .collect(Collectors.joining(",", "", "\n"))));
            }
        }
        return text.toString();
    }

    static String times(double ratio) {
        return number(ratio) + "x";
    }

    private static String cell(Results.Figure figure) {
        String best = number(figure.best());
        return figure.rounds() == 1 ? best : best + " (+" + Math.round(100 * figure.spread()) + "%)";
    }

    private static String number(double value) {
        return new BigDecimal(value, DIGITS).stripTrailingZeros().toPlainString();
    }

    private static String align(List<List<String>> lines) {
        int[] widths = new int[lines.getFirst().size()];
        Arrays.setAll(
                widths,
                i -> lines.stream().mapToInt(line -> line.get(i).length()).max().orElseThrow());
        List<String> rule = IntStream.range(0, widths.length)
                .mapToObj(i -> "-".repeat(widths[i] - 1) + (i < 2 ? "-" : ":"))
                .toList();
        lines.add(1, rule);
        StringBuilder text = new StringBuilder();
        for (List<String> line : lines) {
            for (int i = 0; i < widths.length; i++) {
                text.append(("| %" + (i < 2 ? "-" : "") + widths[i] + "s ").formatted(line.get(i)));
            }
            text.append("|\n");
        }
        return text.toString();
    }
}
