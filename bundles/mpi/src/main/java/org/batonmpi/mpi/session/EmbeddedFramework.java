package org.batonmpi.mpi.session;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
import mpi.MPIException;
import org.batonmpi.mpi.error.ErrorClass;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.launch.FrameworkFactory;

/** The OSGi framework of a plain program. It has only daemon threads, and lasts until the process exits. */
final class EmbeddedFramework implements Callable<EmbeddedFramework> {
    /** Names a directory that the launcher removes however the job ends, which even a kill leaves nothing in. */
    private static final String JOB_DIRECTORY = "PMI_JOB_DIRECTORY";

    /** A job that ends sooner than this never pays for the shell and Config Admin. */
    private static final long TOOLS_DELAY_MILLIS = 1000;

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
        Iterator<FrameworkFactory> factories =
                ServiceLoader.load(FrameworkFactory.class, loader).iterator();
        if (!factories.hasNext()) {
            throw new IOException("Felix is missing: the class path needs every jar that `baton classpath` prints");
        }
        bundles = ClassPathBundles.scan(loader);
        Path parent =
                Path.of(Objects.requireNonNullElse(System.getenv(JOB_DIRECTORY), System.getProperty("java.io.tmpdir")));
        try {
            storage = Files.createTempDirectory(parent, "baton-felix-");
        } catch (IOException e) {
            throw unusable(parent, e);
        }
        Map<String, String> properties = new HashMap<>();
        properties.put(Constants.FRAMEWORK_STORAGE, storage.toString());
        properties.put(Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA, bundles.exports());
        properties.put("felix.cache.locking", "false");
        properties.put("felix.resolver.parallelism", "1");

        // The JVM's URL handlers are the program's to set.
        properties.put("felix.service.urlhandlers", "false");
        framework = factories.next().newFramework(properties);
    }

    static EmbeddedFramework boot() {
        try {
            // The framework's threads inherit their group, and being daemons, from the thread that starts it.
            FutureTask<EmbeddedFramework> boot = new FutureTask<>(new EmbeddedFramework());
            Thread.ofPlatform()
                    .daemon()
                    .group(ProgramThreads.FRAMEWORK)
                    .name("baton-boot")
                    .start(boot);
            return boot.get();
        } catch (IOException e) {
            throw new MPIException(ErrorClass.OTHER, "cannot start Baton: " + e, e);
        } catch (ExecutionException e) {
            throw new MPIException(ErrorClass.OTHER, "cannot start Baton: " + e.getCause(), e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new MPIException(ErrorClass.OTHER, "interrupted while starting Baton", e);
        }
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
        if (!bundles.tools().isEmpty()) {
            new Thread("baton-tools") {
                @Override
                public void run() {
                    startToolsLater();
                }
            }.start();
        }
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

    private void startToolsLater() {
        try {
            Thread.sleep(TOOLS_DELAY_MILLIS);
        } catch (InterruptedException e) {
            return;
        }
        synchronized (this) {
            if (!exiting && !Lifecycle.isFinalized()) {
                toolsStarted = true;
                try {
                    start(bundles.tools());
                } catch (IOException e) {
                    Lifecycle.warn("baton ctl will not find this job", e);
                }
            }
        }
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
