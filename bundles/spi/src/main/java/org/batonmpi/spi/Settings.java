package org.batonmpi.spi;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;

/**
 * The values that the user gave, from which any {@link Setting} is read. It is immutable, and any thread may call.
 *
 * <p>Values are kept as text under their keys, so one that was given at launch is there for a bundle that comes later.
 * {@link SettingCatalog} checks them before a netmod sees them. Reading a value that does not suit its setting throws
 * {@link IllegalArgumentException}.
 */
public final class Settings {
    static final String PREFIX = "baton.";

    private static final Settings DEFAULTS = new Settings(Map.of(), Map.of(), null);

    /** A value, with the name as the user typed it. */
    private record Given(String name, String value) {}

    /** Every value but the framework's properties, which cannot be listed and so are looked up by name. */
    private final Map<String, Given> given;

    /** The values among them that override the framework's properties. */
    private final Map<String, Given> overriding;

    private final @Nullable BundleContext framework;

    private Settings(Map<String, Given> given, Map<String, Given> overriding, @Nullable BundleContext framework) {
        this.given = given;
        this.overriding = overriding;
        this.framework = framework;
    }

    /** Returns every setting at its default. */
    public static Settings defaults() {
        return DEFAULTS;
    }

    /** Reads the {@code BATON_*} variables, and over them the {@code baton.*} system properties. */
    public static Settings ofProcess() {
        return DEFAULTS.withAll(System.getenv()).withAll(System.getProperties());
    }

    /** Reads what {@link #ofProcess} does, and over that the {@code baton.*} properties of a bundle's framework. */
    public static Settings ofFramework(BundleContext context) {
        // The system bundle's context stays valid when the caller's bundle stops.
        return new Settings(ofProcess().given, Map.of(), context.getBundle(0).getBundleContext());
    }

    /** Returns these settings with every entry of a set of variables or properties whose name has Baton's prefix. */
    public Settings withAll(Map<?, ?> source) {
        Settings result = this;
        for (Map.Entry<?, ?> entry : source.entrySet()) {
            String name = String.valueOf(entry.getKey());
            if (normalise(name).startsWith(PREFIX)) {
                result = result.with(name, String.valueOf(entry.getValue()));
            }
        }
        return result;
    }

    /**
     * Returns these settings with one changed, which need not be declared yet. The name is a key, a property or a
     * variable, in any letter case. A blank value changes nothing.
     */
    public Settings with(String name, String value) {
        if (value.isBlank()) {
            return this;
        }
        Given entry = new Given(name, value.strip());
        return new Settings(plus(given, entry), plus(overriding, entry), framework);
    }

    private static Map<String, Given> plus(Map<String, Given> values, Given entry) {
        Map<String, Given> changed = new HashMap<>(values);
        changed.put(keyOf(entry.name()), entry);
        return changed;
    }

    /**
     * Returns these settings with one changed. A blank value changes nothing.
     *
     * @throws IllegalArgumentException naming the setting, if the value does not suit it
     */
    public Settings with(Setting setting, String value) {
        return value.isBlank() ? this : with(setting.key(), SettingValues.check(setting, value.strip()));
    }

    /** Returns the value as text; a choice is in lower case. */
    public String text(Setting setting) {
        String value = valueOf(setting);
        return value != null ? SettingValues.check(setting, value) : setting.defaultValue();
    }

    private @Nullable String valueOf(Setting setting) {
        if (framework != null && !overriding.containsKey(setting.key())) {
            String property = framework.getProperty(setting.property());
            if (property != null && !property.isBlank()) {
                return property.strip();
            }
        }
        Given entry = given.get(setting.key());
        return entry != null ? entry.value() : null;
    }

    /** Returns a switch. */
    public boolean isOn(Setting setting) {
        return text(setting).equals("on");
    }

    /** Returns a count, a size in bytes or a duration in nanoseconds. */
    public long number(Setting setting) {
        return SettingValues.quantity(setting, text(setting));
    }

    /** Returns a duration. */
    public Duration duration(Setting setting) {
        return Duration.ofNanos(number(setting));
    }

    /** Tells whether a setting has been given a value, and does not just have its default. */
    public boolean isGiven(Setting setting) {
        return valueOf(setting) != null;
    }

    /** Tells whether every name that was given is a built-in setting's, so that no bundle is needed to check them. */
    public boolean namesOnlyBuiltIns() {
        return keysOf(Setting.BUILT_IN).containsAll(given.keySet());
    }

    /** Refuses a bad value of a checked setting, and a name that nobody declares but that is nearly a checked one's. */
    void check(List<Setting> checked, List<Setting> declared) {
        Set<String> known = keysOf(declared);
        for (Map.Entry<String, Given> entry : given.entrySet()) {
            if (!known.contains(entry.getKey())) {
                refuseNearMiss(entry.getValue().name(), checked);
            }
        }
        for (Setting setting : checked) {
            text(setting);
        }
    }

    private static void refuseNearMiss(String name, List<Setting> settings) {
        String key = keyOf(name);
        List<String> near = new ArrayList<>();
        for (Setting setting : settings) {
            if (Spelling.isNearMiss(key, setting.key())) {
                near.add(setting.key());
            }
        }
        if (!near.isEmpty()) {
            throw new IllegalArgumentException(
                    "unknown setting " + name + "; the nearest is " + PREFIX + Spelling.nearest(key, near));
        }
    }

    private static Set<String> keysOf(List<Setting> settings) {
        Set<String> keys = new HashSet<>();
        for (Setting setting : settings) {
            keys.add(setting.key());
        }
        return keys;
    }

    static String keyOf(String name) {
        String normal = normalise(name);
        return normal.startsWith(PREFIX) ? normal.substring(PREFIX.length()) : normal;
    }

    private static String normalise(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replace('_', '.').replace('-', '.');
    }
}
