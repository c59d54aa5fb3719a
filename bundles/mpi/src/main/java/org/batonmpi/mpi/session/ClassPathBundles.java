package org.batonmpi.mpi.session;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.jar.Attributes;
import java.util.jar.Manifest;

/**
 * The bundles on a plain program's class path, sorted by what the embedded framework does with them. Bundles that have
 * nothing to do with Baton are ordinary libraries, and are left alone.
 *
 * @param exports the packages that bundles share with the program, and so take from the class path
 * @param essential the locations of the bundles that messages need, in the order to start them
 * @param tools the locations of the bundles that only operators need
 */
record ClassPathBundles(String exports, List<String> essential, List<String> tools) {
    private static final String MANIFEST = "META-INF/MANIFEST.MF";

    /** What becomes of a bundle. */
    enum Role {
        SHARED,
        FIRST,
        ESSENTIAL,
        TOOL,
        NONE
    }

    static ClassPathBundles scan(ClassLoader loader) throws IOException {
        StringJoiner exports = new StringJoiner(",");
        List<String> essential = new ArrayList<>();
        List<String> tools = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (Enumeration<URL> manifests = loader.getResources(MANIFEST); manifests.hasMoreElements(); ) {
            URL url = manifests.nextElement();
            Attributes headers;
            try (InputStream in = url.openStream()) {
                headers = new Manifest(in).getMainAttributes();
            }
            String name = header(headers, "Bundle-SymbolicName").split(";")[0].strip();
            // As for classes, the first on the class path wins.
            Role role = seen.add(name) ? roleOf(name, headers) : Role.NONE;
            if (role == Role.SHARED) {
                exports.add(header(headers, "Export-Package"));
            } else if (role == Role.FIRST) {
                essential.addFirst(location(url));
            } else if (role != Role.NONE) {
                (role == Role.TOOL ? tools : essential).add(location(url));
            }
        }
        return new ClassPathBundles(exports.toString(), essential, tools);
    }

    private static Role roleOf(String name, Attributes headers) {
        return switch (name) {
            case "org.batonmpi.mpi",
                    "org.batonmpi.spi",
                    "org.osgi.service.component",
                    "org.osgi.service.log",
                    "org.osgi.util.function",
                    "org.osgi.util.promise" -> Role.SHARED;
            case "org.apache.felix.scr" -> Role.FIRST;
            case "org.batonmpi.provider.api" -> Role.ESSENTIAL;
            case "org.batonmpi.shell", "org.apache.felix.configadmin" -> Role.TOOL;
            default -> isPlugIn(headers) ? Role.ESSENTIAL : Role.NONE;
        };
    }

    /** Tells whether a bundle runs code of its own against Baton's contracts, as the core, netmods and providers do. */
    private static boolean isPlugIn(Attributes headers) {
        String imports = header(headers, "Import-Package");
        return (headers.getValue("Service-Component") != null || headers.getValue("Bundle-Activator") != null)
                && (imports.contains("org.batonmpi.spi") || imports.contains("org.batonmpi.provider"));
    }

    private static String header(Attributes headers, String name) {
        return Objects.requireNonNullElse(headers.getValue(name), "");
    }

    /** Returns a location that installs the bundle in place, so that class data sharing can archive its classes. */
    private static String location(URL manifest) throws IOException {
        String text = manifest.toString();
        String root = text.substring(0, text.length() - MANIFEST.length());
        try {
            URI file = new URI(root.startsWith("jar:") ? root.substring("jar:".length(), root.length() - 2) : root);
            return "file".equals(file.getScheme()) ? "reference:file:" + file.getRawPath() : file.toString();
        } catch (URISyntaxException e) {
            throw new IOException("cannot install the bundle at " + root, e);
        }
    }
}
