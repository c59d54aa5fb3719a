package org.batonmpi.cli.bench;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;
import org.batonmpi.cli.bench.Contender.Family;

/** An SVG bar chart, on a logarithmic scale, of how many times faster Baton is than the best C library. */
final class Plot {
    private static final int WIDTH = 760;
    private static final int LEFT = 290;
    private static final int RIGHT = 700;
    private static final int TOP = 64;
    private static final int ROW = 22;

    private final StringBuilder svg = new StringBuilder();
    private final Map<Case, Double> ratios = new LinkedHashMap<>();
    private final int lowest;
    private final int highest;

    private Plot(Results results) {
        for (Case row : results.rows()) {
            results.ratio(Family.C, row).ifPresent(ratio -> ratios.put(row, ratio));
        }
        lowest = Math.min(-1, (int) Math.floor(log2(ratios.values().stream().reduce(1.0, Math::min))));
        highest = Math.max(2, (int) Math.ceil(log2(ratios.values().stream().reduce(1.0, Math::max))));
    }

    static String of(Results results) {
        return new Plot(results).draw(results.mean());
    }

    private String draw(OptionalDouble mean) {
        int bottom = TOP + ROW * ratios.size();
        svg.append("<svg xmlns='http://www.w3.org/2000/svg' width='" + WIDTH + "' height='" + (bottom + 16)
                + "' font-family='sans-serif' font-size='13'>\n<rect width='100%' height='100%' fill='white'/>\n");
        String summary = mean.isPresent() ? " (geometric mean " + Reports.times(mean.getAsDouble()) + ")" : "";
        text(WIDTH / 2, 24, "middle", "Baton's speed against the best C library in each case" + summary);
        for (int power = lowest; power <= highest; power++) {
            box(x(power), TOP - 6, 1, bottom - TOP + 6, power == 0 ? "#333" : "#ddd");
            text(x(power), TOP - 12, "middle", Reports.times(Math.pow(2, power)));
        }
        int y = TOP;
        for (Map.Entry<Case, Double> row : ratios.entrySet()) {
            int end = x(log2(row.getValue()));
            text(LEFT - 12, y + 15, "end", row.getKey().label());
            box(Math.min(end, x(0)), y + 3, Math.abs(end - x(0)), ROW - 6, row.getValue() < 1 ? "#d55e00" : "#0072b2");
            text(Math.max(end, x(0)) + 6, y + 15, "start", Reports.times(row.getValue()));
            y += ROW;
        }
        return svg.append("</svg>\n").toString();
    }

    private int x(double power) {
        return LEFT + (int) Math.round((RIGHT - LEFT) * (power - lowest) / (highest - lowest));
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
