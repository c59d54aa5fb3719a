package org.batonmpi.cli;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.batonmpi.cli.launch.ClassPath;
import org.batonmpi.cli.launch.Installation;
import org.batonmpi.cli.launch.Launch;
import org.batonmpi.cli.launch.LaunchException;
import org.batonmpi.spi.Setting;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Gives a command a flag for each setting, including those of the bundles on the program's class path. */
final class SettingFlags {
    private SettingFlags() {}

    /** Adds the flags that these arguments could need. The bundles are read only for help or for an unknown flag. */
    static void addFor(CommandSpec command, List<String> arguments) {
        add(command, Setting.BUILT_IN);
        ClassPath classPath = new ClassPath();
        List<String> jars = new ArrayList<>();
        boolean needsBundles = false;
        boolean programIsJar = false;
        for (Iterator<String> words = arguments.iterator(); words.hasNext(); ) {
            String word = words.next();
            if (!word.startsWith("-")) {
                if (programIsJar) {
                    jars.add(word);
                }
                break;
            }
            String[] nameAndValue = word.split("=", 2);
            OptionSpec option = command.optionsMap().get(nameAndValue[0]);
            // An unknown short option is a known one with its value attached, as in -n4 and -J-Xmx2g.
            boolean unknown = option == null && word.startsWith("--") && !word.equals("--");
            needsBundles |= unknown || (option != null && option.usageHelp());
            programIsJar |= word.equals(RunCommand.JAR);
            String value = nameAndValue.length == 2 ? nameAndValue[1] : null;
            if (value == null && (unknown || (option != null && option.arity().min() > 0)) && words.hasNext()) {
                value = words.next();
            }
            if (value != null && option != null && option.longestName().equals(RunCommand.CLASS_PATH)) {
                classPath.add(value);
            }
        }
        if (needsBundles) {
            classPath.addDefaultIfEmpty();
            jars.forEach(classPath::addFirst);
            addOfBundles(command, classPath);
        }
    }

    /** Adds every flag that a job on the default class path has. */
    static void addAll(CommandSpec command) {
        addFor(command, List.of("--help"));
    }

    private static void addOfBundles(CommandSpec command, ClassPath classPath) {
        List<Setting> settings = new ArrayList<>(classPath.settingCatalog().settings());
        settings.removeAll(Setting.BUILT_IN);
        add(command, settings);
    }

    private static void add(CommandSpec command, List<Setting> settings) {
        for (Setting setting : settings) {
            if (command.optionsMap().containsKey(setting.flag())) {
                throw new LaunchException("a bundle declares the setting " + setting.key() + ", but " + setting.flag()
                        + " is an option of " + command.qualifiedName());
            }
            List<String> candidates =
                    setting == Setting.NETMOD ? Installation.current().netmods() : setting.choices();
            String help = setting.description() + " (default: " + setting.defaultValue() + ").";
            command.addOption(OptionSpec.builder(setting.flag())
                    .userObject(setting)
                    .type(String.class)
                    .paramLabel(label(setting))
                    .description(help.replace("%", "%%"))
                    .completionCandidates(candidates.isEmpty() ? null : candidates)
                    .build());
        }
    }

    /** The completion script files each option's candidates under its label. */
    private static String label(Setting setting) {
        if (setting == Setting.NETMOD) {
            return "NAME";
        }
        return setting.choices().isEmpty() ? setting.kind().name() : String.join("|", setting.choices());
    }

    /** Gives a job the settings whose flags the command has parsed. */
    static void apply(CommandSpec command, Launch launch) {
        for (OptionSpec option : command.options()) {
            if (option.userObject() instanceof Setting setting && option.getValue() instanceof String value) {
                launch.set(setting, value);
            }
        }
    }
}
