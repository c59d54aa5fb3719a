package org.batonmpi.cli;

import java.util.ArrayList;
import java.util.List;
import org.batonmpi.cli.launch.Launch;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of every command that starts ranks. Such a command also gets the {@link SettingFlags}. */
final class JobOptions {
    @Option(names = "-J", paramLabel = "<JVM option>", description = "An option for each rank's JVM, as in -J-Xmx2g.")
    private List<String> jvmOptions = new ArrayList<>();

    @Option(names = "-D", paramLabel = "<name=value>", description = "A system property for each rank.")
    private List<String> properties = new ArrayList<>();

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command = CommandSpec.create();

    /** Tells whether a command has these options. */
    static boolean areIn(CommandSpec command) {
        for (CommandSpec mixin : command.mixins().values()) {
            if (mixin.userObject() instanceof JobOptions) {
                return true;
            }
        }
        return false;
    }

    /** Gives a job what the user asked for, and returns it. */
    Launch applyTo(Launch launch) {
        SettingFlags.apply(command, launch);
        List<String> all = new ArrayList<>(jvmOptions);
        for (String property : properties) {
            all.add("-D" + property);
        }
        return launch.jvmOptions(all);
    }
}
