package org.batonmpi.cli.launch;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.batonmpi.spi.SettingCatalog;
import org.jspecify.annotations.Nullable;

/** A program's class path, and what its jars declare. */
public final class ClassPath {
    private final List<String> entries = new ArrayList<>();

    /** Makes an empty one. */
    public ClassPath() {}

    /** Adds entries as {@code java} reads them. They become absolute, because a spawned rank may run elsewhere. */
    public void add(String path) {
        for (String entry : path.split(File.pathSeparator, -1)) {
            if (entry.equals("*") || entry.endsWith("/*")) {
                entries.addAll(
                        jarsIn(Path.of(entry.substring(0, entry.length() - 1)).toAbsolutePath()));
            } else {
                entries.add(Path.of(entry).toAbsolutePath().toString());
            }
        }
    }

    /** Puts one file or directory before the others. */
    public void addFirst(String entry) {
        entries.addFirst(Path.of(entry).toAbsolutePath().toString());
    }

    /** Takes {@code CLASSPATH}, or else the current directory, if nothing was added. */
    public void addDefaultIfEmpty() {
        if (entries.isEmpty()) {
            add(Objects.requireNonNullElse(System.getenv("CLASSPATH"), "."));
        }
    }

    /** Returns the settings that Baton's own jars and the jars here declare. */
    public SettingCatalog settingCatalog() {
        try (URLClassLoader loader = loader()) {
            return SettingCatalog.of(loader);
        } catch (IOException | IllegalArgumentException e) {
            throw new LaunchException(String.valueOf(e.getMessage()), e);
        }
    }

    URLClassLoader loader() throws IOException {
        URL[] urls = new URL[entries.size()];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = new File(entries.get(i)).toURI().toURL();
        }
        return new URLClassLoader(urls, ClassPath.class.getClassLoader());
    }

    static List<String> jarsIn(Path directory) {
        String[] names = Objects.requireNonNullElse(directory.toFile().list(), new String[0]);
        Arrays.sort(names);
        List<String> jars = new ArrayList<>();
        for (String name : names) {
            if (name.endsWith(".jar") || name.endsWith(".JAR")) {
                jars.add(directory.resolve(name).toString());
            }
        }
        return jars;
    }

    /** Returns a main attribute of a jar's manifest, or null. */
    static @Nullable String header(String jar, String name) throws IOException {
        try (JarFile file = new JarFile(jar)) {
            Manifest manifest = file.getManifest();
            return manifest == null ? null : manifest.getMainAttributes().getValue(name);
        }
    }

    /** Says whether a jar here declares OSGi components, and so could bring a netmod of any name. */
    boolean hasComponents() throws IOException {
        for (String entry : entries) {
            if (new File(entry).isFile() && header(entry, "Service-Component") != null) {
                return true;
            }
        }
        return false;
    }

    @Override
    public String toString() {
        return String.join(File.pathSeparator, entries);
    }
}
