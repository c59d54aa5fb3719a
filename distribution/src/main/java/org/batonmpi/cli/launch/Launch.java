package org.batonmpi.cli.launch;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.SettingCatalog;
import org.batonmpi.spi.Settings;

/** A job to run on this machine. Describe it, then call {@link #run} once. */
public final class Launch {
    /** The most ranks that one job may have here. */
    public static final int MAX_RANKS = 4096;

    private enum Form {
        CLASS,
        SOURCE,
        JAR,
        COMMAND
    }

    private final Installation installation = Installation.current();
    private final int ranks;
    private final Form form;
    private final String program;
    private final List<String> arguments;
    private final ClassPath classPath = new ClassPath();
    private final List<String> jvmOptions = new ArrayList<>();
    private final Map<String, String> variables = new HashMap<>();
    private OutputStream output = new FileOutputStream(FileDescriptor.out);
    private boolean keepGoing;

    private Launch(int ranks, Form form, String program, List<String> arguments) {
        if (ranks < 1 || ranks > MAX_RANKS) {
            throw new LaunchException("the number of ranks must be from 1 to " + MAX_RANKS + ", not " + ranks);
        }
        this.ranks = ranks;
        this.form = form;
        this.program = program;
        this.arguments = List.copyOf(arguments);
    }

    /** Runs a main class, or a source file if the name ends in {@code .java}. */
    public static Launch ofClass(int ranks, String name, List<String> arguments) {
        return new Launch(ranks, name.endsWith(".java") ? Form.SOURCE : Form.CLASS, name, arguments);
    }

    /** Runs the main class of a jar. */
    public static Launch ofJar(int ranks, String jar, List<String> arguments) {
        return new Launch(ranks, Form.JAR, jar, arguments);
    }

    /** Runs any command. */
    public static Launch ofCommand(int ranks, List<String> command) {
        return new Launch(ranks, Form.COMMAND, command.getFirst(), command.subList(1, command.size()));
    }

    /** Adds to the program's class path, which is otherwise {@code CLASSPATH} or the current directory. */
    public Launch classPath(String path) {
        classPath.add(path);
        return this;
    }

    /** Adds options for each rank's JVM. */
    public Launch jvmOptions(List<String> options) {
        jvmOptions.addAll(options);
        return this;
    }

    /** Gives every rank a setting. */
    public Launch set(Setting setting, String value) {
        return variable(setting.variable(), value);
    }

    /** Gives every rank an environment variable. */
    public Launch variable(String name, String value) {
        variables.put(name, value);
        return this;
    }

    /** Sends the ranks' standard output here, in whole lines, rather than to this process's. */
    public Launch output(OutputStream stream) {
        output = stream;
        return this;
    }

    /** Lets the other ranks go on when one dies. */
    public Launch keepGoing(boolean on) {
        keepGoing = on;
        return this;
    }

    /**
     * Runs the job to its end, and returns its exit status.
     *
     * @throws LaunchException if it cannot start
     */
    public int run() {
        try (JobCleaner cleaner = JobCleaner.start()) {
            classPath.addDefaultIfEmpty();
            if (form == Form.JAR) {
                classPath.addFirst(program);
            }
            Settings settings = checkedSettings();
            RankJvm jvm = new RankJvm(installation, jvmOptions, ranks);
            List<String> command = resolve(jvm, cleaner.directory());
            String path = classPath.toString();
            variables.put("CLASSPATH", installation.classPath() + File.pathSeparator + path);
            int leadingAt = settings.isOn(Setting.MPJ_ARGUMENTS) ? command.size() : -1;
            command.addAll(arguments);
            RankStarter starter = new RankStarter(jvm, path, variables);
            return new Supervisor(starter, cleaner, output, keepGoing)
                    .run(new Application(command, ranks, null, leadingAt));
        } catch (IOException e) {
            throw new LaunchException("cannot start the job: " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LaunchException("interrupted", e);
        }
    }

    /** Returns the command without the program's arguments. */
    private List<String> resolve(RankJvm jvm, Path directory) throws IOException, InterruptedException {
        if (!jvm.isPlain()) {
            jvm.checkOptions();
        }
        if (form == Form.COMMAND) {
            return new ArrayList<>(List.of(program));
        }
        String mainClass = program;
        if (form == Form.SOURCE) {
            Path classes = Files.createDirectory(directory.resolve("classes"));
            String path = installation.classPath() + File.pathSeparator + classPath;
            mainClass = SourceProgram.compile(Path.of(program), path, jvmOptions, classes);
            classPath.addFirst(classes.toString());
        } else if (form == Form.JAR) {
            mainClass = MainClass.ofJar(program);
        }
        MainClass.require(classPath, mainClass, jvm.isPlain());
        return new ArrayList<>(List.of("java", mainClass));
    }

    /** Reads the settings as the ranks will. */
    private Settings checkedSettings() throws IOException {
        Settings settings;
        try {
            settings = Settings.ofProcess().withAll(variables);
            for (String option : jvmOptions) {
                if (option.startsWith("-Dbaton.")) {
                    String[] pair = option.substring("-D".length()).split("=", 2);
                    settings = settings.withAll(Map.of(pair[0], pair.length == 2 ? pair[1] : ""));
                }
            }
            (settings.namesOnlyBuiltIns() ? SettingCatalog.builtIn() : classPath.settingCatalog()).check(settings);
        } catch (IllegalArgumentException e) {
            throw new LaunchException(String.valueOf(e.getMessage()), e);
        }
        String netmod = settings.text(Setting.NETMOD);
        if (!netmod.equals(Setting.NETMOD.defaultValue())) {
            List<String> known = installation.netmods();
            if (!known.contains(netmod) && !classPath.hasComponents()) {
                throw new LaunchException(
                        "unknown netmod '" + netmod + "'; the choices are auto, " + String.join(", ", known));
            }
        }
        return settings;
    }
}
