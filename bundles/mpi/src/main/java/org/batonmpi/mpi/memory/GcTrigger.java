package org.batonmpi.mpi.memory;

import java.lang.ref.WeakReference;

/** Asks the JVM for a full garbage collection. */
final class GcTrigger {
    private GcTrigger() {}

    /** Returns when it is over, or at once if this JVM cannot be made to collect. */
    static void collect() {
        WeakReference<Object> witness = new WeakReference<>(new Object());
        System.gc();
        if (!witness.refersTo(null)) {
            runDiagnosticCommand();
        }
    }

    /**
     * Runs {@code GC.run}, which {@code -XX:+DisableExplicitGC} leaves alone. It goes by reflection so that neither the
     * bundle nor the module depends on JMX.
     */
    private static void runDiagnosticCommand() {
        try {
            ClassLoader platform = ClassLoader.getPlatformClassLoader();
            Object server = platform.loadClass("java.lang.management.ManagementFactory")
                    .getMethod("getPlatformMBeanServer")
                    .invoke(null);
            Class<?> nameType = platform.loadClass("javax.management.ObjectName");
            Object name =
                    nameType.getConstructor(String.class).newInstance("com.sun.management:type=DiagnosticCommand");
            platform.loadClass("javax.management.MBeanServer")
                    .getMethod("invoke", nameType, String.class, Object[].class, String[].class)
                    .invoke(server, name, "gcRun", null, null);
        } catch (ReflectiveOperationException e) {
            // The runtime has no management modules, so dropped buffers wait for the JVM's own collections.
        }
    }
}
