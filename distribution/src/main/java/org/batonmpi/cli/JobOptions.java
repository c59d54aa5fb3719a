package org.batonmpi.cli;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.batonmpi.cli.launch.Installation;
import org.batonmpi.cli.launch.Launch;
import org.batonmpi.spi.Setting;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of every command that starts ranks: JVM options, and a flag for each setting. */
public final class JobOptions {
    private final Map<Setting, OptionSpec> settings = new EnumMap<>(Setting.class);

    @Option(names = "-J", paramLabel = "<JVM option>", description = "An option for each rank's JVM, as in -J-Xmx2g.")
    private List<String> jvmOptions = new ArrayList<>();

    @Option(names = "-D", paramLabel = "<name=value>", description = "A system property for each rank.")
    private List<String> properties = new ArrayList<>();

    /** Makes one. */
    public JobOptions() {}

    @Spec
    void addSettings(CommandSpec spec) {
        for (Setting setting : Setting.values()) {
            OptionSpec option = OptionSpec.builder(setting.flag())
                    .type(String.class)
                    .paramLabel(label(setting))
                    .description(setting.description() + " (default: " + setting.defaultValue() + ").")
                    .completionCandidates(candidates(setting).isEmpty() ? null : candidates(setting))
                    .build();
            settings.put(setting, option);
            spec.addOption(option);
        }
    }

    private static String label(Setting setting) {
        return switch (setting.kind()) {
            case CHOICE, SWITCH -> String.join("|", candidates(setting));
            // The completion script files each option's candidates under its label.
            default -> setting == Setting.NETMOD ? "NAME" : setting.kind().name();
        };
    }

    private static List<String> candidates(Setting setting) {
        return switch (setting.kind()) {
            case CHOICE -> setting.choices();
            case SWITCH -> List.of("on", "off");
            default -> setting == Setting.NETMOD ? Installation.current().netmods() : List.of();
        };
    }

    /** Returns the options for the ranks' JVMs. */
    List<String> jvmOptions() {
        List<String> all = new ArrayList<>(jvmOptions);
        for (String property : properties) {
            all.add("-D" + property);
        }
        return all;
    }

    /** Returns the settings that were given. */
    Map<Setting, String> settings() {
        Map<Setting, String> given = new EnumMap<>(Setting.class);
        for (Map.Entry<Setting, OptionSpec> entry : settings.entrySet()) {
            String value = entry.getValue().getValue();
            if (value != null) {
                given.put(entry.getKey(), value);
            }
        }
        return given;
    }

    /** Gives a job what the user asked for, and returns it. */
    public Launch applyTo(Launch launch) {
        for (Map.Entry<Setting, String> setting : settings().entrySet()) {
            launch.set(setting.getKey(), setting.getValue());
        }
        return launch.jvmOptions(jvmOptions());
    }
}
