package org.batonmpi.mpi.session;

import java.lang.module.ModuleDescriptor;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.jar.Attributes;
import org.osgi.framework.Constants;
import org.osgi.framework.connect.ConnectContent;
import org.osgi.framework.connect.ConnectModule;

/**
 * Exports the packages of the JDK, which a system bundle usually does. They are hundreds, and Baton's netmods import
 * none, so as a bundle of their own they cost nothing until somebody may need them.
 */
final class JdkBundle implements ConnectModule, ConnectContent {
    static final String LOCATION = "baton:jdk";

    private final ClassLoader loader;

    JdkBundle(ClassLoader loader) {
        this.loader = loader;
    }

    /** Tells whether a bundle may import anything but the packages of Baton and of OSGi. */
    static boolean isNeededBy(Attributes headers) {
        String imports = headers.getValue(Constants.IMPORT_PACKAGE);
        for (String clause : imports == null ? new String[0] : imports.split(",")) {
            // A piece that begins with a digit is the end of a range of versions.
            boolean isPackage = !clause.isEmpty() && !Character.isDigit(clause.charAt(0));
            if (isPackage && !clause.startsWith("org.batonmpi.") && !clause.startsWith("org.osgi.")) {
                return true;
            }
        }
        return headers.getValue(Constants.DYNAMICIMPORT_PACKAGE) != null;
    }

    @Override
    public ConnectContent getContent() {
        return this;
    }

    @Override
    public Optional<Map<String, String>> getHeaders() {
        StringJoiner packages = new StringJoiner(",");
        for (Module module : ModuleLayer.boot().modules()) {
            for (ModuleDescriptor.Exports exports : module.getDescriptor().exports()) {
                if (!exports.isQualified()) {
                    packages.add(exports.source());
                }
            }
        }
        return Optional.of(Map.of(
                Constants.BUNDLE_MANIFESTVERSION,
                "2",
                Constants.BUNDLE_SYMBOLICNAME,
                "org.batonmpi.jdk",
                Constants.BUNDLE_NAME,
                "The packages of the JDK",
                Constants.EXPORT_PACKAGE,
                packages.toString()));
    }

    @Override
    public Iterable<String> getEntries() {
        return List.of();
    }

    @Override
    public Optional<ConnectEntry> getEntry(String path) {
        return Optional.empty();
    }

    @Override
    public Optional<ClassLoader> getClassLoader() {
        return Optional.of(loader);
    }

    @Override
    public void open() {}

    @Override
    public void close() {}
}
