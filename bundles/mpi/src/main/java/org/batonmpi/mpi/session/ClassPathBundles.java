package org.batonmpi.mpi.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * The bundles on a plain program's class path, sorted by what the embedded framework does with them. Bundles that have
 * nothing to do with Baton are ordinary libraries, and are left alone.
 */
final class ClassPathBundles {
    private static final String BATON = "org.batonmpi.";

    private final ClassLoader loader;
    private final StringJoiner exports = new StringJoiner(",");
    private final List<String> essential = new ArrayList<>();
    private final List<String> tools = new ArrayList<>();
    private final BundleConnector connector = new BundleConnector();
    private final Set<String> seen = new HashSet<>();
    private boolean needsJdk;

    /** Reads the manifests that a loader sees. */
    ClassPathBundles(ClassLoader loader) throws IOException {
        this.loader = loader;
        for (Enumeration<URL> manifests = loader.getResources(JarFile.MANIFEST_NAME); manifests.hasMoreElements(); ) {
            add(manifests.nextElement());
        }
        String jdk = connector.add(JdkBundle.LOCATION, new JdkBundle(loader));
        if (needsJdk) {
            essential.add(jdk);
        } else if (!tools.isEmpty()) {
            tools.addFirst(jdk);
        }
    }

    /** Returns the packages that bundles share with the program, and so take from the class path. */
    String exports() {
        return exports.toString();
    }

    /** Returns the locations of the bundles that messages need, in the order to start them. */
    List<String> essential() {
        return essential;
    }

    /** Returns the locations of the bundles that only operators need. */
    List<String> tools() {
        return tools;
    }

    /** Returns what gives the framework the contents of those locations. */
    BundleConnector connector() {
        return connector;
    }

    private void add(URL manifest) throws IOException {
        String root = rootOf(manifest);
        File jar = jarAt(manifest, root);
        Attributes headers = read(manifest, jar);
        String name = header(headers, "Bundle-SymbolicName").split(";")[0].strip();
        if (!seen.add(name)) {
            return; // As for classes, the first on the class path wins.
        }
        switch (name) {
            case "org.batonmpi.mpi",
                    "org.batonmpi.spi",
                    "org.apache.felix.metatype",
                    "org.osgi.service.component",
                    "org.osgi.service.log",
                    "org.osgi.util.function",
                    "org.osgi.util.promise" -> exports.add(header(headers, "Export-Package"));
            case "org.apache.felix.scr" -> essential.addFirst(resident(root, jar, headers));
            case "org.batonmpi.core", "org.batonmpi.pmi" -> essential.add(resident(root, jar, headers));
            case "org.apache.felix.configadmin" -> tools.add(resident(root, jar, headers));
            case "org.batonmpi.shell" -> tools.add(byReference(root));
            default -> {
                if (name.equals("org.batonmpi.provider.api") || isPlugIn(headers)) {
                    needsJdk |= JdkBundle.isNeededBy(headers);
                    essential.add(
                            jar != null && name.startsWith(BATON)
                                    ? connector.add(root, JarBundle.replaceable(jar))
                                    : byReference(root));
                }
            }
        }
    }

    /** Returns the location of a bundle that no running job replaces, so that its classes may be the class path's. */
    private String resident(String root, @Nullable File jar, Attributes headers) {
        if (jar == null) {
            needsJdk = true;
            return byReference(root);
        }
        return connector.add(root, JarBundle.resident(jar, headers, loader));
    }

    /** Returns a location that installs the bundle in place, so that the JVM's cache can hold its classes. */
    private static String byReference(String root) {
        return root.startsWith("file:") ? "reference:" + root : root;
    }

    /** Tells whether a bundle runs code of its own against Baton's contracts, as netmods and providers do. */
    private static boolean isPlugIn(Attributes headers) {
        String imports = header(headers, "Import-Package");
        return (headers.getValue("Service-Component") != null || headers.getValue("Bundle-Activator") != null)
                && (imports.contains("org.batonmpi.spi") || imports.contains("org.batonmpi.provider"));
    }

    private static Attributes read(URL manifest, @Nullable File jar) throws IOException {
        if (jar != null) {
            try (JarFile file = new JarFile(jar, false)) {
                return file.getManifest().getMainAttributes();
            }
        }
        try (InputStream in = manifest.openStream()) {
            return new Manifest(in).getMainAttributes();
        }
    }

    private static String header(Attributes headers, String name) {
        return Objects.requireNonNullElse(headers.getValue(name), "");
    }

    private static String rootOf(URL manifest) {
        String text = manifest.toString();
        String root = text.substring(0, text.length() - JarFile.MANIFEST_NAME.length());
        return root.startsWith("jar:") ? root.substring("jar:".length(), root.length() - "!/".length()) : root;
    }

    /** Returns the jar that a manifest is at the top of, if that is a plain file. */
    private static @Nullable File jarAt(URL manifest, String root) {
        if (!manifest.getProtocol().equals("jar") || !root.startsWith("file:")) {
            return null;
        }
        File file = new File(URLDecoder.decode(root.substring("file:".length()).replace("+", "%2B"), UTF_8));
        return file.isFile() ? file : null;
    }
}
