package org.batonmpi.testkit;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.opentest4j.TestAbortedException;
import org.osgi.framework.BundleContext;

/**
 * The JUnit 5 extension for Pax Exam. It runs each test method in a new Felix that holds Baton's bundles: in this JVM,
 * or as a job if the test has {@link Ranks}.
 *
 * <p>The class and its tests are public, and a test takes a {@link BundleContext}. Only the test method runs in the
 * framework, on a new instance. A public method marked with Pax Exam's {@code Configuration} adds options, such as the
 * bundles under test. The system property {@code org.batonmpi.home} names the directory where Baton is installed.
 */
public final class PaxExam implements InvocationInterceptor, ParameterResolver {
    /** Makes the extension. JUnit calls this. */
    public PaxExam() {}

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == BundleContext.class;
    }

    @Override
    public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        // The framework passes the real one.
        return null;
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        invocation.skip();
        Class<?> type = context.getRequiredTestClass();
        Method method = call.getExecutable();
        if (!Modifier.isPublic(type.getModifiers() & method.getModifiers())
                || !List.of(method.getParameterTypes()).equals(List.of(BundleContext.class))) {
            throw new IllegalArgumentException(
                    method + " must be a public method of a public class, and take a BundleContext and nothing else");
        }
        Ranks ranks = (method.isAnnotationPresent(Ranks.class) ? method : type).getAnnotation(Ranks.class);
        if (ranks == null) {
            ExamContainer.run(type, method.getName());
        } else {
            runJob(ranks, type, method.getName());
        }
    }

    private static void runJob(Ranks ranks, Class<?> type, String method) throws IOException, InterruptedException {
        Path home = ExamContainer.home();
        // The ranks' temporary files go here, so that none is left by a rank that the launcher has to kill.
        Path scratch = Files.createTempDirectory("baton-exam-");
        List<String> command = new ArrayList<>(List.of(
                home.resolve("bin/baton").toString(),
                "run",
                "-n",
                Integer.toString(ranks.value()),
                "--exec",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-XX:+PerfDisableSharedMem",
                "-Djava.io.tmpdir=" + scratch,
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-D" + ExamContainer.HOME_PROPERTY + "=" + home,
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(List.of(ranks.jvmOptions()));
        command.addAll(List.of(ExamRank.class.getName(), type.getName(), method, "" + ranks.timeoutSeconds()));
        Path log = scratch.resolve("output");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process job = builder.start();
        try {
            job.getOutputStream().close();
            int status = job.waitFor();
            String output = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
            if (status == ExamRank.SKIPPED) {
                throw new TestAbortedException(output);
            }
            if (status != 0) {
                throw new AssertionError("the job ended with status " + status + "\n" + output);
            }
            System.out.print(output);
        } finally {
            job.destroy();
            job.onExit().join();
            try (Stream<Path> files = Files.walk(scratch)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
    }
}
