package org.batonmpi.shell.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batonmpi.shell.report.RankReport.RouteReport;

/** The forms of {@code status}. */
public final class StatusText {
    private static final int BAR = 20;

    private StatusText() {}

    /** Returns a table of the ranks and one of their routes. */
    public static String table(String job, List<RankReport> reports) {
        List<List<String>> ranks = new ArrayList<>(List.of(List.of("RANK", "PREFERS", "NETMODS")));
        List<List<String>> routes = new ArrayList<>(List.of(List.of(
                "RANK",
                "PEER",
                "STATE",
                "NETMOD",
                "PROVIDER",
                "SENT",
                "BYTES",
                "RECEIVED",
                "BYTES",
                "SWAPS",
                "FAILOVERS",
                "RESENT")));
        for (RankReport report : reports) {
            String rank = Integer.toString(report.rank());
            String netmods = report.netmods().entrySet().stream()
                    .map(netmod -> netmod.getKey() + " " + netmod.getValue())
                    .collect(Collectors.joining(", "));
            ranks.add(List.of(
                    rank, report.preferred(), report.silence().isEmpty() ? netmods : "no answer: " + report.silence()));
            for (RouteReport route : report.routes()) {
                routes.add(Stream.concat(
                                Stream.of(rank, route.peer(), route.state(), route.netmod(), route.provider()),
                                route.counts().stream().map(String::valueOf))
                        .toList());
            }
        }
        return "job " + job + "\n\n" + align(ranks) + "\n" + align(routes);
    }

    /** Returns everything, the counters included, as one line of JSON. */
    public static String json(String job, List<RankReport> reports) {
        return json(fields(
                        "job",
                        job,
                        "ranks",
                        reports.stream().map(StatusText::fields).toList())) + "\n";
    }

    /** Draws each route's rate of sending between two reports of the same ranks. */
    public static String traffic(String job, List<RankReport> earlier, List<RankReport> later, double seconds) {
        record Flow(String ends, String netmod, double messages, double bytes) {}
        List<Flow> flows = new ArrayList<>();
        for (int i = 0; i < later.size(); i++) {
            RankReport report = later.get(i);
            if (!report.silence().isEmpty() || !earlier.get(i).silence().isEmpty()) {
                flows.add(new Flow(report.rank() + " -> ?", "no answer", 0, 0));
                continue;
            }
            for (RouteReport route : report.routes()) {
                List<Long> before = earlier.get(i).routes().stream()
                        .filter(old -> old.peer().equals(route.peer()))
                        .map(RouteReport::counts)
                        .findAny()
                        .orElse(List.of(0L, 0L));
                flows.add(new Flow(
                        report.rank() + " -> " + route.peer(),
                        route.netmod(),
                        (route.counts().get(0) - before.get(0)) / seconds,
                        (route.counts().get(1) - before.get(1)) / seconds));
            }
        }
        double most = flows.stream().mapToDouble(Flow::bytes).reduce(1, Math::max);
        List<List<String>> rows = new ArrayList<>(List.of(List.of("ROUTE", "NETMOD", "MESSAGES/S", "MB/S", "TRAFFIC")));
        for (Flow flow : flows) {
            rows.add(List.of(
                    flow.ends(),
                    flow.netmod(),
                    Long.toString(Math.round(flow.messages())),
                    String.format(Locale.ROOT, "%.3f", flow.bytes() / 1e6),
                    "#".repeat(Math.max(0, (int) Math.ceil(BAR * flow.bytes() / most)))));
        }
        return "job " + job + "\n\n" + align(rows);
    }

    /** Returns rows as lines, with their columns lined up. */
    public static String align(List<List<String>> rows) {
        int[] widths = new int[rows.getFirst().size()];
        Arrays.setAll(
                widths,
                i -> rows.stream().mapToInt(row -> row.get(i).length()).max().orElseThrow() + 2);
        return rows.stream()
                .map(row -> IntStream.range(0, widths.length)
                                .mapToObj(i -> row.get(i)
                                        + " ".repeat(widths[i] - row.get(i).length()))
                                .collect(Collectors.joining())
                                .stripTrailing()
                        + "\n")
                .collect(Collectors.joining());
    }

    private static Map<String, Object> fields(RankReport report) {
        if (!report.silence().isEmpty()) {
            return fields("rank", report.rank(), "error", report.silence());
        }
        return fields(
                "rank",
                report.rank(),
                "preferred",
                report.preferred(),
                "netmods",
                report.netmods(),
                "routes",
                report.routes().stream().map(StatusText::fields).toList(),
                "counters",
                report.counters());
    }

    private static Map<String, Object> fields(RouteReport route) {
        Map<String, Object> fields = fields(
                "peer", route.peer(), "state", route.state(), "netmod", route.netmod(), "provider", route.provider());
        for (int i = 0; i < RankReport.COUNTS.size(); i++) {
            fields.put(RankReport.COUNTS.get(i), route.counts().get(i));
        }
        return fields;
    }

    private static Map<String, Object> fields(String firstName, Object firstValue, Object... namesAndValues) {
        Map<String, Object> fields = new LinkedHashMap<>(Map.of(firstName, firstValue));
        for (int i = 0; i < namesAndValues.length; i += 2) {
            fields.put(namesAndValues[i].toString(), namesAndValues[i + 1]);
        }
        return fields;
    }

    private static String json(Object value) {
        return switch (value) {
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(field -> json(field.getKey()) + ":" + json(field.getValue()))
                        .collect(Collectors.joining(",", "{", "}"));
            case List<?> list -> list.stream().map(StatusText::json).collect(Collectors.joining(",", "[", "]"));
            case String text ->
                text.chars()
                        .mapToObj(c -> c < ' ' || c > '~' || c == '"' || c == '\\'
                                ? "\\u%04x".formatted(c)
                                : Character.toString(c))
                        .collect(Collectors.joining("", "\"", "\""));
            default -> value.toString();
        };
    }
}
