package org.batonmpi.mpi.session;

import java.io.File;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.connect.ConnectModule;
import org.osgi.framework.connect.ModuleConnector;

/** Gives the embedded framework the bundles that it does not read itself, through OSGi Connect. */
final class BundleConnector implements ModuleConnector {
    private final Map<String, ConnectModule> modules = new HashMap<>();

    /** Adds a bundle before the framework starts, and returns its location. */
    String add(String location, ConnectModule module) {
        modules.put(location, module);
        return location;
    }

    @Override
    public void initialize(File storage, Map<String, String> configuration) {}

    @Override
    public Optional<ConnectModule> connect(String location) {
        return Optional.ofNullable(modules.get(location));
    }

    @Override
    public Optional<BundleActivator> newBundleActivator() {
        return Optional.empty();
    }
}
