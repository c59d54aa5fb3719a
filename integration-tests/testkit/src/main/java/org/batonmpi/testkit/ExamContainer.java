package org.batonmpi.testkit;

import static org.ops4j.pax.exam.CoreOptions.bundle;
import static org.ops4j.pax.exam.CoreOptions.frameworkProperty;
import static org.ops4j.pax.exam.CoreOptions.systemPackages;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.ExamSystem;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.TestAddress;
import org.ops4j.pax.exam.TestContainer;
import org.ops4j.pax.exam.TestContainerException;
import org.ops4j.pax.exam.TestProbeBuilder;
import org.ops4j.pax.exam.spi.PaxExamRuntime;

/** Runs one test method in a new framework in this JVM. */
final class ExamContainer {
    static final String HOME_PROPERTY = "org.batonmpi.home";

    /** The framework itself, and the prompt that would read the standard input. */
    private static final Set<String> NOT_INSTALLED =
            Set.of("org.apache.felix.framework.jar", "org.apache.felix.gogo.shell.jar");

    private ExamContainer() {}

    static Path home() {
        String home = System.getProperty(HOME_PROPERTY);
        if (home == null || !Files.isRegularFile(Path.of(home, "bin", "baton"))) {
            throw new IllegalStateException("the system property " + HOME_PROPERTY
                    + " must name the directory that holds bin/baton, but is " + home);
        }
        return Path.of(home).toAbsolutePath();
    }

    static void run(Class<?> type, String method) throws Throwable {
        // By default a test would pass although a bundle does not resolve.
        System.setProperty("pax.exam.osgi.unresolved.fail", "true");
        System.setProperty("pax.exam.logging", "none");
        ExamSystem system = PaxExamRuntime.createTestSystem(options(type));
        try {
            TestProbeBuilder probe = system.createProbe();
            // A probe imports dynamically. When two threads first use a package at once, Felix can then refuse one.
            probe.setHeader("Import-Package", "mpi,org.batonmpi,org.junit.jupiter.api,org.opentest4j");
            TestAddress address = probe.addTest(type, method);
            TestContainer container = PaxExamRuntime.createContainer(system);
            container.start();
            try {
                container.installProbe(probe.build().getStream());
                container.call(address);
            } finally {
                container.stop();
            }
        } catch (TestContainerException e) {
            throw unwrap(e);
        } finally {
            system.clear();
        }
    }

    private static Option[] options(Class<?> type) throws IOException, ReflectiveOperationException {
        List<Option> options = new ArrayList<>();
        options.add(systemPackages("org.junit.jupiter.api", "org.junit.jupiter.api.function", "org.opentest4j"));
        options.add(systemPackages(PaxExam.class.getPackageName(), "org.slf4j;version=1.7.36"));
        options.add(frameworkProperty("felix.cache.locking").value("false"));
        try (Stream<Path> files = Files.list(home().resolve("lib"))) {
            files.filter(file -> file.toString().endsWith(".jar"))
                    .filter(file -> !NOT_INSTALLED.contains(file.getFileName().toString()))
                    .sorted()
                    .forEach(file -> options.add(bundle(file.toUri().toString())));
        }
        for (Method method : type.getMethods()) {
            if (method.isAnnotationPresent(Configuration.class)) {
                options.addAll(
                        List.of((Option[]) method.invoke(type.getConstructor().newInstance())));
            }
        }
        return options.toArray(new Option[0]);
    }

    private static Throwable unwrap(Throwable failure) {
        Throwable cause = failure.getCause();
        boolean wraps = failure instanceof TestContainerException || failure instanceof InvocationTargetException;
        return wraps && cause != null ? unwrap(cause) : failure;
    }
}
