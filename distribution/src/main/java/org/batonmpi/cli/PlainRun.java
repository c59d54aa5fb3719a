package org.batonmpi.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.batonmpi.cli.launch.Launch;
import org.batonmpi.spi.Setting;
import org.jspecify.annotations.Nullable;

/**
 * Reads the usual spellings of {@code baton run} without picocli, which takes longer to set up than the rest of the
 * launcher does to start a job. It declines whatever else it meets, and so leaves all help and all errors to picocli.
 */
final class PlainRun {
    private final List<String> classPath = new ArrayList<>();
    private final List<String> jvmOptions = new ArrayList<>();
    private final List<String> properties = new ArrayList<>();
    private final Map<Setting, String> settings = new LinkedHashMap<>();
    private int ranks;
    private boolean jar;

    private PlainRun() {}

    /** Returns the job that the arguments of {@code run} describe, or null if it takes picocli to tell. */
    static @Nullable Launch parse(List<String> arguments) {
        return new PlainRun().read(arguments);
    }

    private @Nullable Launch read(List<String> words) {
        int next = 0;
        while (next + 1 < words.size() && words.get(next).startsWith("-")) {
            if (takeAlone(words.get(next))) {
                next++;
            } else if (takeWithValue(words.get(next), words.get(next + 1))) {
                next += 2;
            } else {
                return null;
            }
        }
        if (ranks == 0 || next == words.size() || words.get(next).startsWith("-")) {
            return null;
        }
        List<String> rest = words.subList(next + 1, words.size());
        Launch launch = jar ? Launch.ofJar(ranks, words.get(next), rest) : Launch.ofClass(ranks, words.get(next), rest);
        for (String path : classPath) {
            launch.classPath(path);
        }
        for (Map.Entry<Setting, String> setting : settings.entrySet()) {
            launch.set(setting.getKey(), setting.getValue());
        }
        return launch.jvmOptions(jvmOptions).jvmOptions(properties);
    }

    private boolean takeAlone(String word) {
        if (word.equals(RunCommand.JAR) && !jar) {
            jar = true;
        } else if (word.startsWith("-J-")) {
            jvmOptions.add(word.substring("-J".length()));
        } else if (word.startsWith("-D") && word.indexOf('=') > "-D".length()) {
            properties.add(word);
        } else {
            return false;
        }
        return true;
    }

    private boolean takeWithValue(String option, String value) {
        if (value.startsWith("-")) {
            return false;
        }
        if (option.equals("-n") || option.equals("-np")) {
            try {
                ranks = Integer.parseInt(value);
                return true;
            } catch (NumberFormatException e) {
                return false;
            }
        }
        if (option.equals("-cp")) {
            return classPath.add(value);
        }
        for (Setting setting : Setting.BUILT_IN) {
            if (setting.flag().equals(option)) {
                settings.put(setting, value);
                return true;
            }
        }
        return false;
    }
}
