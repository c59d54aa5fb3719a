package org.batonmpi.osgi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.reflect.Method;
import org.batonmpi.spi.process.ProcessManager;
import org.batonmpi.testkit.PaxExam;
import org.batonmpi.testkit.Ranks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.CoreOptions;
import org.ops4j.pax.exam.Option;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;

/** The extension itself. */
public class PaxExamIT {
    @Test
    @ExtendWith(PaxExam.class)
    public void runsInThisJvmWithEveryBundleActive(BundleContext context) {
        assertSame(context.getBundle(), FrameworkUtil.getBundle(getClass()));
        assertEquals("given", context.getProperty("test.option"));
        assertNotNull(new Container(context).bundle("netmod.shm"));
        for (Bundle bundle : context.getBundles()) {
            assertEquals(Bundle.ACTIVE, bundle.getState(), bundle::toString);
        }
    }

    @Test
    @ExtendWith({ExpectFailure.class, PaxExam.class})
    @Ranks(2)
    public void failsWhenOneRankFails(BundleContext context) throws IOException {
        ProcessManager launcher = new Container(context).service(ProcessManager.class);
        assertEquals(0, launcher.job().rank(), "on purpose");
        launcher.barrier();
    }

    @Configuration
    public Option[] options() {
        return new Option[] {CoreOptions.frameworkProperty("test.option").value("given")};
    }

    static final class ExpectFailure implements InvocationInterceptor {
        @Override
        public void interceptTestMethod(
                Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context) {
            AssertionError failure = assertThrows(AssertionError.class, invocation::proceed);
            assertTrue(failure.getMessage().contains("on purpose ==> expected: <0> but was: <1>"), failure::toString);
        }
    }
}
