package org.batonmpi.cli.bench;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import org.batonmpi.cli.bench.Contender.Family;

/** An SVG bar chart, on a logarithmic scale, of the median ratios to the best C library and to the Java peer. */
final class Plot {
    private static final int WIDTH = 760;
    private static final int LEFT = 210;
    private static final int RIGHT = 700;
    private static final int LINE = 20;
    private static final int BAR = 16;
    private static final int GAP = 10;
    private static final String INK = "#333";

    private final StringBuilder svg = new StringBuilder();
    private final Results results;
    private final List<Family> families;
    private final int lowest;
    private final int highest;

    private Plot(Results results) {
        this.results = results;
        families = results.peerFamilies();
        DoubleSummaryStatistics ends = results.rows().stream()
                .flatMap(row -> families.stream().flatMap(family -> results.ratio(family, row).stream()))
                .flatMapToDouble(ratio -> DoubleStream.of(ratio.lower(), ratio.upper()))
                .summaryStatistics();
        lowest = (int) Math.floor(log2(Math.min(0.5, ends.getMin())));
        highest = (int) Math.ceil(log2(Math.max(4, ends.getMax())));
    }

    static String of(Results results) {
        return new Plot(results).draw();
    }

    private String draw() {
        int top = LINE * (families.size() + 3) + GAP;
        int pitch = BAR * families.size() + GAP;
        int bottom = top + pitch * results.rows().size();
        svg.append("<svg xmlns='http://www.w3.org/2000/svg' width='" + WIDTH + "' height='" + (bottom + GAP)
                + "' font-family='sans-serif' font-size='13'>\n<rect width='100%' height='100%' fill='white'/>\n");
        text(
                WIDTH / 2,
                LINE,
                "middle",
                "The peer's time divided by Baton's, with quartiles. Above 1x, Baton is faster.");
        for (int i = 0; i < families.size(); i++) {
            legend(families.get(i), LINE * (i + 2));
        }
        for (int power = lowest; power <= highest; power++) {
            double ratio = Math.pow(2, power);
            box(x(ratio), top - 6, 1, bottom - top, power == 0 ? INK : "#ddd");
            text(x(ratio), top - 12, "middle", Reports.times(ratio));
        }
        int y = top;
        for (Case row : results.rows()) {
            text(LEFT - 12, y + pitch / 2, "end", row.label());
            for (int i = 0; i < families.size(); i++) {
                Family family = families.get(i);
                int barY = y + i * BAR;
                results.ratio(family, row).ifPresent(ratio -> bar(family, ratio, barY));
            }
            y += pitch;
        }
        return svg.append("</svg>\n").toString();
    }

    private void legend(Family family, int y) {
        String summary = results.mean(family)
                .map(mean -> ": geometric mean " + Reports.times(mean.ratio()))
                .orElse("");
        box(LEFT, y - 10, 12, 12, colour(family));
        text(LEFT + 18, y, "start", family.title() + summary);
    }

    private void bar(Family family, Quartiles ratio, int y) {
        int end = x(ratio.median());
        box(Math.min(end, x(1)), y, Math.abs(end - x(1)), BAR - 2, colour(family));
        box(x(ratio.lower()), y + BAR / 2 - 2, x(ratio.upper()) - x(ratio.lower()), 2, INK);
        text(Math.max(x(ratio.upper()), x(1)) + 6, y + BAR - 4, "start", Reports.times(ratio.median()));
    }

    private static String colour(Family family) {
        return family == Family.C ? "#56a0d3" : "#e69f00";
    }

    private int x(double ratio) {
        return LEFT + (int) Math.round((RIGHT - LEFT) * (log2(ratio) - lowest) / (highest - lowest));
    }

    private void box(int x, int y, int width, int height, String colour) {
        svg.append("<rect x='" + x + "' y='" + y + "' width='" + width + "' height='" + height + "' fill='" + colour
                + "'/>\n");
    }

    private void text(int x, int y, String anchor, String words) {
        svg.append("<text x='" + x + "' y='" + y + "' text-anchor='" + anchor + "'>" + words + "</text>\n");
    }

    private static double log2(double value) {
        return Math.log(value) / Math.log(2);
    }
}
