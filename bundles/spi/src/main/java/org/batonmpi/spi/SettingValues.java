package org.batonmpi.spi;

import java.util.Locale;

/** Parses the values of settings as people type them. */
final class SettingValues {
    private SettingValues() {}

    /** Returns the value in its canonical spelling, or throws with the reason. */
    static String check(Setting setting, String value) {
        String lower = value.toLowerCase(Locale.ROOT);
        return switch (setting.kind()) {
            case TEXT -> setting == Setting.NETMOD ? lower : value;
            case CHOICE -> {
                if (!setting.choices().contains(lower)) {
                    String nearest = Spelling.nearest(lower, setting.choices());
                    throw bad(setting, value, "one of " + setting.choices() + "; the nearest is " + nearest);
                }
                yield lower;
            }
            case SWITCH ->
                switch (lower) {
                    case "on", "true", "yes", "1" -> "on";
                    case "off", "false", "no", "0" -> "off";
                    default -> throw bad(setting, value, "on or off");
                };
            case COUNT, SIZE, DURATION -> {
                if (quantity(setting, value) <= 0) {
                    throw bad(setting, value, "more than zero");
                }
                yield value;
            }
        };
    }

    /** Returns a count, bytes or nanoseconds. */
    static long quantity(Setting setting, String value) {
        int unitStart = value.length();
        while (unitStart > 0 && Character.isLetter(value.charAt(unitStart - 1))) {
            unitStart--;
        }
        double scale = scale(setting.kind(), value.substring(unitStart).toLowerCase(Locale.ROOT));
        String number = value.substring(0, unitStart).strip();
        try {
            double amount =
                    setting.kind() == Setting.Kind.COUNT ? Integer.parseInt(number) : Double.parseDouble(number);
            if (amount * scale < 0x1p62) {
                return (long) (amount * scale);
            }
        } catch (NumberFormatException e) {
            throw badQuantity(setting, value);
        }
        throw badQuantity(setting, value);
    }

    /** Returns what a unit multiplies by, or NaN if the kind has no such unit. */
    private static double scale(Setting.Kind kind, String unit) {
        return switch (kind) {
            case SIZE ->
                switch (unit) {
                    case "", "b" -> 1;
                    case "k", "kb", "kib" -> 0x1p10;
                    case "m", "mb", "mib" -> 0x1p20;
                    case "g", "gb", "gib" -> 0x1p30;
                    default -> Double.NaN;
                };
            case DURATION ->
                switch (unit) {
                    case "ms" -> 1e6;
                    case "", "s", "sec" -> 1e9;
                    case "m", "min" -> 60e9;
                    case "h" -> 3600e9;
                    default -> Double.NaN;
                };
            default -> unit.isEmpty() ? 1 : Double.NaN;
        };
    }

    private static IllegalArgumentException badQuantity(Setting setting, String value) {
        String kind = setting.kind().name().toLowerCase(Locale.ROOT);
        return bad(setting, value, "a " + kind + " such as " + setting.defaultValue());
    }

    private static IllegalArgumentException bad(Setting setting, String value, String expected) {
        return new IllegalArgumentException(setting.property() + " is '" + value + "', but must be " + expected);
    }
}
