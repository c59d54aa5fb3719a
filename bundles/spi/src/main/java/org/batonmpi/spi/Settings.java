package org.batonmpi.spi;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** An immutable, checked value for each {@link Setting}. */
public final class Settings {
    private static final String PREFIX = "baton.";
    private static final Settings DEFAULTS = new Settings(Map.of());

    private final Map<Setting, String> given;

    private Settings(Map<Setting, String> given) {
        this.given = given;
    }

    /** Returns every setting at its default. */
    public static Settings defaults() {
        return DEFAULTS;
    }

    /**
     * Reads the {@code BATON_*} variables, and over them the {@code baton.*} system properties, as {@link #withAll}
     * does.
     *
     * @throws IllegalArgumentException naming a misspelt setting or a bad value
     */
    public static Settings ofProcess() {
        return DEFAULTS.withAll(System.getenv()).withAll(System.getProperties());
    }

    /**
     * Returns these settings with those that a set of variables or properties holds. Other software uses the same prefix,
     * so a name such as {@code BATON_HOME} is passed over. One that is nearly a setting's is taken for a mistake.
     *
     * @throws IllegalArgumentException naming a misspelt setting or a bad value
     */
    public Settings withAll(Map<?, ?> source) {
        Settings result = this;
        for (Map.Entry<?, ?> entry : source.entrySet()) {
            String name = String.valueOf(entry.getKey());
            if (normalise(name).startsWith(PREFIX) && resemblesSetting(keyOf(name))) {
                result = result.with(name, String.valueOf(entry.getValue()));
            }
        }
        return result;
    }

    /**
     * Returns these settings with one changed. The name is a key, a property or a variable, in any letter case.
     *
     * @throws IllegalArgumentException naming a misspelt setting or a bad value
     */
    public Settings with(String name, String value) {
        String key = keyOf(name);
        List<String> keys = new ArrayList<>();
        for (Setting setting : Setting.values()) {
            if (setting.key().equals(key)) {
                return with(setting, value);
            }
            keys.add(setting.key());
        }
        throw new IllegalArgumentException(
                "unknown setting " + name + "; the nearest is baton." + Spelling.nearest(key, keys));
    }

    /**
     * Returns these settings with one changed. A blank value changes nothing.
     *
     * @throws IllegalArgumentException naming the setting, if the value does not suit it
     */
    public Settings with(Setting setting, String value) {
        if (value.isBlank()) {
            return this;
        }
        Map<Setting, String> changed = new HashMap<>(given);
        changed.put(setting, SettingValues.check(setting, value.strip()));
        return new Settings(changed);
    }

    /** Returns the value as text; a choice is in lower case. */
    public String text(Setting setting) {
        String value = given.get(setting);
        return value != null ? value : setting.defaultValue();
    }

    /** Returns a switch. */
    public boolean isOn(Setting setting) {
        return text(setting).equals("on");
    }

    /** Returns a count, or a size in bytes. */
    public long number(Setting setting) {
        return SettingValues.quantity(setting, text(setting));
    }

    /** Returns a duration. */
    public Duration duration(Setting setting) {
        return Duration.ofNanos(number(setting));
    }

    private static boolean resemblesSetting(String key) {
        for (Setting setting : Setting.values()) {
            if (setting.key().equals(key)) {
                return true;
            }
        }
        return Arrays.stream(Setting.values()).anyMatch(setting -> Spelling.isNearMiss(key, setting.key()));
    }

    private static String keyOf(String name) {
        String normal = normalise(name);
        return normal.startsWith(PREFIX) ? normal.substring(PREFIX.length()) : normal;
    }

    private static String normalise(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replace('_', '.').replace('-', '.');
    }
}
