package org.batonmpi.shell;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Converter;
import org.batonmpi.shell.wire.CtlConnection;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;

/** A Gogo session whose output goes to a caller of {@code ctl}. Only this class needs Gogo's package in order to load. */
final class GogoSession implements AutoCloseable {
    private final BundleContext context;
    private final ServiceReference<CommandProcessor> processor;
    private final PrintStream out;
    private final CommandSession session;

    GogoSession(BundleContext context, CtlConnection caller) {
        this.context = context;
        processor = context.getServiceReference(CommandProcessor.class);
        out = new PrintStream(new Forwarder(caller), true, StandardCharsets.UTF_8);
        session = context.getService(processor).createSession(InputStream.nullInputStream(), out, out);
    }

    void execute(String line) throws Exception {
        try {
            Object result = session.execute(line);
            if (result != null) {
                out.println(session.format(result, Converter.INSPECT).toString().stripTrailing());
            }
        } finally {
            out.flush();
        }
    }

    @Override
    public void close() {
        session.close();
        context.ungetService(processor);
    }

    private static final class Forwarder extends ByteArrayOutputStream {
        private final CtlConnection caller;

        Forwarder(CtlConnection caller) {
            this.caller = caller;
        }

        @Override
        public synchronized void flush() throws IOException {
            String text = toString(StandardCharsets.UTF_8);
            reset();
            if (!text.isEmpty()) {
                caller.print(text);
            }
        }
    }
}
