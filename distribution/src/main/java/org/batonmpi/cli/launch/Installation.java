package org.batonmpi.cli.launch;

import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The tree that this command runs from.
 *
 * @param home the directory that holds {@code bin} and {@code lib}
 */
public record Installation(Path home) {
    private static final String NETMOD_PREFIX = "baton-netmod-";
    private static final String JAR = ".jar";

    /** Returns the installation that this class was loaded from. */
    public static Installation current() {
        try {
            Path jar = Path.of(Installation.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return new Installation(jar.resolve("../../..").normalize());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Returns the jar of the command line, which also holds the programs of the demo and the benchmarks. */
    public Path commandJar() {
        return home.resolve("lib/cli/baton-cli.jar");
    }

    /** Returns the class path that a program is compiled and run with. */
    public String classPath() {
        return String.join(File.pathSeparator, ClassPath.jarsIn(home.resolve("lib")));
    }

    /** Returns the names of the netmods that are installed. */
    public List<String> netmods() {
        List<String> names = new ArrayList<>();
        for (String jar : ClassPath.jarsIn(home.resolve("lib"))) {
            String name = new File(jar).getName();
            if (name.startsWith(NETMOD_PREFIX)) {
                names.add(name.substring(NETMOD_PREFIX.length(), name.length() - JAR.length()));
            }
        }
        return names;
    }
}
