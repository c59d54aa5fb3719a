package org.batonmpi.spi;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** An immutable, checked value for each {@link Setting}. */
public final class Settings {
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
     * Reads the {@code BATON_*} variables, and over them the {@code baton.*} system properties.
     *
     * @throws IllegalArgumentException naming a misspelt setting or a bad value
     */
    public static Settings ofProcess() {
        return DEFAULTS.withPrefixed(System.getenv()).withPrefixed(System.getProperties());
    }

    private Settings withPrefixed(Map<?, ?> source) {
        Settings result = this;
        for (Map.Entry<?, ?> entry : source.entrySet()) {
            String name = String.valueOf(entry.getKey());
            if (normalise(name).startsWith("baton.")) {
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
        String normal = normalise(name);
        String key = normal.startsWith("baton.") ? normal.substring("baton.".length()) : normal;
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

    private static String normalise(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replace('_', '.').replace('-', '.');
    }
}
