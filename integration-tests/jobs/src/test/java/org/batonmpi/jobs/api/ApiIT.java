package org.batonmpi.jobs.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Method;
import java.util.stream.Stream;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.TestJob;
import org.batonmpi.jobs.fabrics.Offloading;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ApiIT {
    @TestFactory
    Stream<DynamicTest> messagesAndMistakes() {
        return run(2, MessageScenarios.class, MistakeScenarios.class);
    }

    @TestFactory
    Stream<DynamicTest> communicators() {
        return run(4, CommunicatorScenarios.class);
    }

    @TestFactory
    Stream<DynamicContainer> receiveOffload() {
        return Stream.of("portals4", "mxm", "llc").map(netmod -> offloading(netmod, Offloading.SOFTWARE));
    }

    @TestFactory
    Stream<DynamicContainer> receiveOffloadOnNativeLibraries() {
        return Stream.of("mxm", "llc").map(netmod -> offloading(netmod, Offloading.NATIVE));
    }

    private static DynamicContainer offloading(String netmod, Offloading providers) {
        TestJob job = TestJob.of(Scenarios.class, 2)
                .netmod(netmod)
                .option(providers.options())
                .classPath(Distribution.home().resolve("lib/cli/*"));
        return DynamicContainer.dynamicContainer(
                netmod, run(job, MessageScenarios.class, MistakeScenarios.class, OffloadScenarios.class));
    }

    private static Stream<DynamicTest> run(int ranks, Class<?>... classes) {
        return run(TestJob.of(Scenarios.class, ranks), classes);
    }

    static Stream<DynamicTest> run(TestJob job, Class<?>... classes) {
        String[] names = Stream.of(classes).map(Class::getName).toArray(String[]::new);
        return report(job.args(names).run(), classes);
    }

    /** Returns a test for each scenario, which passes if the job got through it, and one for the job's end. */
    private static Stream<DynamicTest> report(Outcome outcome, Class<?>... classes) {
        Stream<DynamicTest> each = Stream.of(classes)
                .flatMap(type -> Scenarios.of(type).stream())
                .map(Method::getName)
                .map(name -> DynamicTest.dynamicTest(
                        name, () -> assertTrue(outcome.lines().contains("passed " + name), outcome.err())));
        return Stream.concat(
                each,
                Stream.of(DynamicTest.dynamicTest(
                        "endsCleanly",
                        () -> assertEquals("", outcome.assertSuccess().err()))));
    }
}
