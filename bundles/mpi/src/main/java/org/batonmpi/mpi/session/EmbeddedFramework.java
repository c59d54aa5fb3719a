package org.batonmpi.mpi.session;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import mpi.MPIException;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.device.Device;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.connect.ConnectFrameworkFactory;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.wiring.FrameworkWiring;

/** The OSGi framework of a plain program. It has only daemon threads, and lasts until the process exits. */
final class EmbeddedFramework implements Callable<EmbeddedFramework> {
    /** Names a directory that the launcher removes however the job ends, which even a kill leaves nothing in. */
    private static final String JOB_DIRECTORY = "PMI_JOB_DIRECTORY";

    private static final String SHELL_SERVICE = "org.batonmpi.shell.ControlService";

    private static final long STOP_LIMIT_MILLIS = 2000;

    /** More than Felix stores for one bundle. It frees what it has written when it fails. */
    private static final int BUNDLE_STORAGE_BYTES = 256 << 10;

    private final Path storage;
    private final ClassPathBundles bundles;
    private final Framework framework;
    private boolean toolsStarted;
    private boolean exiting;

    private EmbeddedFramework() throws IOException {
        ClassLoader loader = Objects.requireNonNull(EmbeddedFramework.class.getClassLoader());
        Iterator<ConnectFrameworkFactory> factories =
                ServiceLoader.load(ConnectFrameworkFactory.class, loader).iterator();
        if (!factories.hasNext()) {
            throw new IOException("Felix is missing: the class path needs every jar that `baton classpath` prints");
        }
        bundles = new ClassPathBundles(loader);
        Path parent =
                Path.of(Objects.requireNonNullElse(System.getenv(JOB_DIRECTORY), System.getProperty("java.io.tmpdir")));
        try {
            storage = createStorage(parent);
        } catch (IOException e) {
            throw unusable(parent, e);
        }
        Map<String, String> properties = new HashMap<>();
        properties.put(Constants.FRAMEWORK_STORAGE, storage.toString());
        // Empty, it means the framework's own packages. The JDK's are JdkBundle's.
        properties.put(Constants.FRAMEWORK_SYSTEMPACKAGES, "");
        properties.put(Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA, bundles.exports());
        properties.put("felix.cache.locking", "false");
        properties.put("felix.resolver.parallelism", "1");

        // The JVM's URL handlers are the program's to set.
        properties.put("felix.service.urlhandlers", "false");
        // Declarative Services would wake after five seconds to publish a count that nobody here reads. With the
        // heap full, its thread would fail to initialise ForkJoinPool, which the program could then never use.
        properties.put(
                "ds.service.changecount.timeout",
                Long.toString(ChronoUnit.CENTURIES.getDuration().toMillis()));
        framework = factories.next().newFramework(properties, bundles.connector());
    }

    /** {@link Files#createTempDirectory} would set up the JDK's security providers for its random name. */
    private static Path createStorage(Path parent) throws IOException {
        while (true) {
            try {
                return Files.createDirectory(
                        parent.resolve(
                                "baton-felix-" + (ThreadLocalRandom.current().nextLong() >>> 1)),
                        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            } catch (FileAlreadyExistsException taken) {
                // The next name is another.
            }
        }
    }

    static EmbeddedFramework boot() {
        try {
            return inFrameworkThread(new EmbeddedFramework());
        } catch (IOException e) {
            throw new MPIException(ErrorClass.OTHER, "cannot start Baton: " + e, e);
        } catch (ExecutionException e) {
            throw new MPIException(ErrorClass.OTHER, "cannot start Baton: " + e.getCause(), e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new MPIException(ErrorClass.OTHER, "interrupted while starting Baton", e);
        }
    }

    /** The framework's threads inherit their group, and being daemons, from the thread that starts their bundle. */
    private static <T> T inFrameworkThread(Callable<T> work) throws ExecutionException, InterruptedException {
        FutureTask<T> task = new FutureTask<>(work);
        Thread.ofPlatform()
                .daemon()
                .group(ProgramThreads.FRAMEWORK)
                .name("baton-boot")
                .start(task);
        return task.get();
    }

    @Override
    public EmbeddedFramework call() throws BundleException, IOException {
        Runtime.getRuntime().addShutdownHook(new Thread("baton-exit") {
            @Override
            public void run() {
                Lifecycle.awaitFinalization(ChronoUnit.FOREVER.getDuration());
                onExit();
            }
        });
        try {
            framework.start();
        } catch (BundleException e) {
            requireRoom();
            throw e;
        }
        start(bundles.essential());
        return this;
    }

    BundleContext context() {
        return framework.getBundleContext();
    }

    /** One bundle that fails, such as a third party's netmod, does not stop the others. */
    private void start(List<String> locations) throws IOException {
        List<Bundle> installed = new ArrayList<>();
        for (String location : locations) {
            try {
                installed.add(context().installBundle(location));
            } catch (BundleException e) {
                requireRoom();
                Lifecycle.warn("cannot install " + location, e);
            }
        }
        // One run of the resolver for all. Starting a bundle that it could not resolve gives the reason.
        framework.adapt(FrameworkWiring.class).resolveBundles(installed);
        for (Bundle bundle : installed) {
            try {
                bundle.start(Bundle.START_TRANSIENT);
            } catch (BundleException e) {
                Lifecycle.warn("cannot start " + bundle.getLocation(), e);
            }
        }
    }

    /** Felix reports a full disk as a fault of whichever bundle it was storing. */
    private void requireRoom() throws IOException {
        try {
            Files.write(storage.resolve("probe"), new byte[BUNDLE_STORAGE_BYTES]);
        } catch (IOException e) {
            throw unusable(storage, e);
        }
    }

    private static IOException unusable(Path directory, IOException cause) {
        String remedy = System.getenv(JOB_DIRECTORY) != null ? "TMPDIR" : "java.io.tmpdir";
        return new IOException(
                "the temporary directory " + directory + " is full or cannot be written (" + cause
                        + "); make room there, or set " + remedy + " to another",
                cause);
    }

    /** Lets {@code baton ctl} call a session. The tools that answer it start at the first call, and take over then. */
    void expectOperators(Device device) {
        if (!bundles.tools().isEmpty()) {
            device.control().serveOperators(this::startToolsFor);
        }
    }

    @SuppressWarnings("unchecked") // The shell's class is private to its bundle.
    private void startToolsFor(Line caller) {
        try (caller) {
            if (inFrameworkThread(this::startTools) instanceof Consumer<?> service) {
                ((Consumer<Line>) service).accept(caller);
            }
        } catch (ExecutionException e) {
            Lifecycle.warn("cannot answer baton ctl", e);
        } catch (InterruptedException sessionClosed) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns the shell's service, unless the session has closed or the shell has failed. */
    private synchronized @Nullable Object startTools() throws IOException, InvalidSyntaxException {
        if (exiting) {
            return null;
        }
        toolsStarted = true;
        start(bundles.tools());
        ServiceReference<?>[] found = context().getAllServiceReferences(SHELL_SERVICE, null);
        return found == null ? null : context().getService(found[0]);
    }

    private synchronized void onExit() {
        exiting = true;

        try {
            // Only the tools hold anything beyond a session. With one still open, stopping would wait for other ranks.
            if (toolsStarted && Lifecycle.currentOrNull() == null) {
                framework.stop();
                framework.waitForStop(STOP_LIMIT_MILLIS);
            }
        } catch (BundleException | InterruptedException e) {
            Lifecycle.warn("the framework did not stop", e);
        }
        removeStorage();
    }

    void removeStorage() {
        remove(storage.toFile());
    }

    private static void remove(java.io.File file) {
        java.io.File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
        if (children != null) {
            for (java.io.File child : children) {
                remove(child);
            }
        }
        file.delete();
    }
}
