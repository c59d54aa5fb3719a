package org.batonmpi.shell;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;

/** Runs the Gogo bundles that this bundle carries, while a prompt is open in a framework that has no Gogo of its own. */
final class GogoBundles {
    private static final String PROCESSOR = "org.apache.felix.service.command.CommandProcessor";
    private static final String SHELL_PACKAGE = "org.apache.felix.gogo.shell.";

    private final BundleContext context;
    private final List<Bundle> started = new ArrayList<>();
    private final List<ServiceRegistration<?>> commands = new ArrayList<>();
    private int prompts;

    GogoBundles(BundleContext context) {
        this.context = context;
    }

    /** Call {@link #release} afterwards, also if this throws. */
    synchronized void acquire() throws IOException, BundleException, ReflectiveOperationException {
        prompts++;
        if (context.getServiceReference(PROCESSOR) != null) {
            return;
        }
        Bundle shell = install("gogo/shell.jar");
        started.addAll(List.of(install("gogo/runtime.jar"), install("gogo/command.jar")));
        for (Bundle bundle : started) {
            bundle.start(Bundle.START_TRANSIENT);
        }
        // Starting Gogo's shell would give it the program's standard input, so only its commands are taken.
        offer(shell, "Posix", "cat", "echo", "grep");
        offer(shell, "Procedural", "each", "if", "not", "throw", "try", "until", "while");
        offer(shell, "Builtin", "format", "getopt", "new", "set", "tac", "type");
        // These turn a number into a bundle, for one.
        Object converters = shell.loadClass(SHELL_PACKAGE + "Converters")
                .getConstructor(BundleContext.class)
                .newInstance(context.getBundle(0).getBundleContext());
        commands.add(context.registerService("org.apache.felix.service.command.Converter", converters, null));
    }

    /** Installing a location again returns the bundle that is there. */
    private Bundle install(String entry) throws IOException, BundleException {
        try (InputStream jar = context.getBundle().getEntry(entry).openStream()) {
            return context.installBundle("baton-shell:" + entry, jar);
        }
    }

    private void offer(Bundle shell, String simpleName, String... functions) throws ReflectiveOperationException {
        Object target =
                shell.loadClass(SHELL_PACKAGE + simpleName).getConstructor().newInstance();
        Map<String, Object> properties = Map.of("osgi.command.scope", "gogo", "osgi.command.function", functions);
        commands.add(context.registerService(Object.class, target, FrameworkUtil.asDictionary(properties)));
    }

    /** The bundles stay installed, because this bundle is wired to one of them. */
    synchronized void release() throws BundleException {
        if (--prompts == 0) {
            while (!commands.isEmpty()) {
                commands.removeLast().unregister();
            }
            while (!started.isEmpty()) {
                started.removeLast().stop(Bundle.STOP_TRANSIENT);
            }
        }
    }
}
