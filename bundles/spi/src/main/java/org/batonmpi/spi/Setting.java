package org.batonmpi.spi;

import java.util.List;
import java.util.Locale;

/**
 * The declaration of one setting: its key, the form of its value, its default and its help text. {@link Settings} holds
 * the values. The constants here are the settings that several bundles read. A bundle keeps those of its own in a class
 * that is marked {@link DeclaresSettings}.
 *
 * <p>A key is lower-case words joined by dots, and should begin with the bundle's short name: {@code unix.cost}. A
 * description is one sentence without its full stop. Each factory throws {@link IllegalArgumentException} if the key has
 * another form, or if the default does not suit the kind.
 */
public final class Setting {
    /** The netmod that the user prefers. */
    public static final Setting NETMOD =
            text("netmod", "auto", "The netmod to use wherever it reaches; auto takes the cheapest for each peer");

    /** Whether receives are offloaded. */
    public static final Setting OFFLOAD =
            choice("offload", List.of("auto", "on", "off"), "Whether netmods that can match tags are lent receives");

    /** The network between hosts. */
    public static final Setting INTERFACE =
            text("interface", "auto", "The network interface or subnet (CIDR) that other hosts reach a rank on");

    /** The limit on waiting for a route. */
    public static final Setting ROUTE_TIMEOUT =
            duration("route.timeout", "60s", "How long operations wait for a peer that no netmod reaches");

    /** The limit on a path's silence. */
    public static final Setting LINK_TIMEOUT =
            duration("link.timeout", "3s", "How long a network path may be silent before it is replaced");

    /** The limit on unexpected messages. */
    public static final Setting UNEXPECTED_BUDGET =
            size("unexpected.budget", "32MiB", "Memory for messages that arrive before their receive");

    /** The directory of shared memory, for netmods, collectives and windows alike. */
    public static final Setting SHM_DIRECTORY =
            text("shm.directory", "/dev/shm", "Where files of shared memory are made");

    /** Whether a program is started as MPJ Express would start it. */
    public static final Setting MPJ_ARGUMENTS =
            onOff("mpj.arguments", false, "Whether main gets MPJ Express's three leading arguments");

    /** The settings that exist whichever bundles are installed. */
    public static final List<Setting> BUILT_IN = List.of(
            NETMOD, OFFLOAD, INTERFACE, ROUTE_TIMEOUT, LINK_TIMEOUT, UNEXPECTED_BUDGET, SHM_DIRECTORY, MPJ_ARGUMENTS);

    /** The form of a setting's value. */
    public enum Kind {
        /** Any text. */
        TEXT,
        /** One of {@link Setting#choices}, in any letter case. */
        CHOICE,
        /** On or off; also true, yes, 1 and their opposites. */
        SWITCH,
        /** A whole number above zero. */
        COUNT,
        /** Bytes, with an optional binary unit: 64k, 32 MiB, 1GB. */
        SIZE,
        /** A time with a unit: 500ms, 3 s, 2min. A bare number is seconds. */
        DURATION
    }

    private final String key;
    private final Kind kind;
    private final String defaultValue;
    private final List<String> choices;
    private final String description;

    private Setting(String key, Kind kind, String defaultValue, List<String> choices, String description) {
        if (!isKey(key)) {
            throw new IllegalArgumentException(
                    "the key '" + key + "' must be lower-case words joined by dots, without the prefix baton");
        }
        this.key = key;
        this.kind = kind;
        this.defaultValue = defaultValue;
        this.choices = List.copyOf(choices);
        this.description = description;
        SettingValues.check(this, defaultValue);
    }

    private static boolean isKey(String key) {
        char previous = '.';
        for (int i = 0; i < key.length(); i++) {
            char c = key.charAt(i);
            if (c == '.' ? previous == '.' : (c < 'a' || c > 'z') && (c < '0' || c > '9')) {
                return false;
            }
            previous = c;
        }
        return previous != '.' && !key.startsWith(Settings.PREFIX);
    }

    /** Declares a setting that takes any text. Read it with {@link Settings#text}. */
    public static Setting text(String key, String defaultValue, String description) {
        return new Setting(key, Kind.TEXT, defaultValue, List.of(), description);
    }

    /** Declares a choice among lower-case words, of which the first is the default. Read it with {@link Settings#text}. */
    public static Setting choice(String key, List<String> choices, String description) {
        if (choices.isEmpty()) {
            throw new IllegalArgumentException(key + " has no choices");
        }
        for (String choice : choices) {
            if (!choice.equals(choice.toLowerCase(Locale.ROOT))) {
                throw new IllegalArgumentException("the choice '" + choice + "' of " + key + " must be in lower case");
            }
        }
        return new Setting(key, Kind.CHOICE, choices.getFirst(), choices, description);
    }

    /** Declares a switch. Read it with {@link Settings#isOn}. */
    public static Setting onOff(String key, boolean onByDefault, String description) {
        return new Setting(key, Kind.SWITCH, onByDefault ? "on" : "off", List.of("on", "off"), description);
    }

    /** Declares a whole number from 1 to {@link Integer#MAX_VALUE}. Read it with {@link Settings#number}. */
    public static Setting count(String key, int defaultValue, String description) {
        return new Setting(key, Kind.COUNT, Integer.toString(defaultValue), List.of(), description);
    }

    /** Declares a size, with a default such as {@code 64KiB}. {@link Settings#number} reads it in bytes. */
    public static Setting size(String key, String defaultValue, String description) {
        return new Setting(key, Kind.SIZE, defaultValue, List.of(), description);
    }

    /** Declares a time, with a default such as {@code 500ms}. Read it with {@link Settings#duration}. */
    public static Setting duration(String key, String defaultValue, String description) {
        return new Setting(key, Kind.DURATION, defaultValue, List.of(), description);
    }

    /** Returns the name in Config Admin, such as {@code route.timeout}. */
    public String key() {
        return key;
    }

    /** Returns the system or framework property, such as {@code baton.route.timeout}. */
    public String property() {
        return Settings.PREFIX.concat(key);
    }

    /** Returns the environment variable, such as {@code BATON_ROUTE_TIMEOUT}. */
    public String variable() {
        return property().toUpperCase(Locale.ROOT).replace('.', '_');
    }

    /** Returns the option of {@code baton run}, such as {@code --route-timeout}. */
    public String flag() {
        return "--" + key.replace('.', '-');
    }

    /** Returns the form of the value. */
    public Kind kind() {
        return kind;
    }

    /** Returns the values of a choice or a switch. The other kinds have none. */
    public List<String> choices() {
        return choices;
    }

    /** Returns the value that holds when none is given. */
    public String defaultValue() {
        return defaultValue;
    }

    /** Returns one sentence for users. */
    public String description() {
        return description;
    }

    @Override
    public String toString() {
        return key;
    }
}
