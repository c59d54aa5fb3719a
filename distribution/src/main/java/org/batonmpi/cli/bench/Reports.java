package org.batonmpi.cli.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batonmpi.cli.bench.Contender.Family;

/** The results as text. */
final class Reports {
    private static final MathContext DIGITS = new MathContext(3);

    private Reports() {}

    /** Returns a Markdown table of the medians whose columns line up, and the geometric means. */
    static String table(Results results) {
        boolean programs = results.rows().stream().anyMatch(row -> row.subject().isProgram());
        List<String> head = new ArrayList<>(List.of("Case", "Unit"));
        results.contenders().forEach(contender -> head.add(contender.name()));
        results.peerFamilies().forEach(family -> head.add(family.title() + " / Baton"));
        if (programs) {
            head.add("Baton compiling");
        }
        List<List<String>> lines = new ArrayList<>(List.of(head));
        for (Case row : results.rows()) {
            List<String> line =
                    new ArrayList<>(List.of(row.label(), row.subject().traits().unit()));
            for (Contender contender : results.contenders()) {
                line.add(results.hasFailed(contender, row) ? "failed" : median(results.figure(contender, row)));
            }
            for (Family family : results.peerFamilies()) {
                line.add(results.ratio(family, row).map(Reports::ratio).orElse(""));
            }
            if (programs) {
                line.add(median(results.compiling(results.baton(), row)));
            }
            lines.add(line);
        }
        String means = means(results);
        return align(lines) + (means.isEmpty() ? "" : "\nGeometric means of the median ratios:\n" + means);
    }

    /** Each Java peer has a mean of its own, since they run different cases and differ greatly. */
    private static String means(Results results) {
        StringBuilder text = new StringBuilder();
        for (Family family : results.peerFamilies()) {
            results.mean(family).ifPresent(mean -> text.append(line(family.title(), mean)));
        }
        List<Contender> inJava = results.contenders().stream()
                .filter(peer -> peer.family() == Family.JAVA)
                .toList();
        for (Contender peer : inJava.size() > 1 ? inJava : List.<Contender>of()) {
            results.mean(peer).ifPresent(mean -> text.append(line(peer.name(), mean)));
        }
        return text.toString();
    }

    private static String line(String peer, Results.Mean mean) {
        return "- " + peer + " / Baton: " + times(mean.ratio()) + " over " + mean.rows()
                + (mean.rows() == 1 ? " case\n" : " cases\n");
    }

    /** Returns one line for each case and contender. */
    static String csv(Results results) {
        StringBuilder text = new StringBuilder(
                "case,size,buffer,netmod,ranks,contender,unit,median,lower,upper,rounds,ratio,ratio_lower,ratio_upper,compiling\n");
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
                                        fields(figure),
                                        figure.count(),
                                        results.ratio(contender, row)
                                                .map(Reports::fields)
                                                .orElse(",,"),
                                        median(results.compiling(contender, row)))
                                .map(String::valueOf)
                                .collect(Collectors.joining(",", "", "\n"))));
            }
        }
        return text.toString();
    }

    static String times(double ratio) {
        return number(ratio) + "x";
    }

    private static String fields(Quartiles values) {
        return number(values.median()) + "," + number(values.lower()) + "," + number(values.upper());
    }

    private static String median(Optional<Quartiles> values) {
        return values.map(present -> number(present.median())).orElse("");
    }

    private static String ratio(Quartiles ratio) {
        String quartiles = " (" + number(ratio.lower()) + " to " + number(ratio.upper()) + ")";
        return times(ratio.median()) + (ratio.count() == 1 ? "" : quartiles);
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
