package org.batonmpi.shell;

import java.io.IOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.batonmpi.shell.report.Reporter;
import org.batonmpi.shell.wire.Conversation;
import org.batonmpi.shell.wire.Message;
import org.batonmpi.spi.device.Device;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;

/** Answers one caller's requests, which {@link Conversation} lists. What the caller leaves half done is undone. */
final class Visit {
    private static final System.Logger LOG = System.getLogger("org.batonmpi.shell");

    private final BundleContext context;
    private final Device device;
    private final Gogo gogo;
    private final Semaphore installing;
    private final Conversation caller;
    private final JobCommands commands;
    private @Nullable Installation installation;
    private @Nullable Prompt prompt;
    private boolean holdsInstalling;
    private boolean holdsGogo;

    Visit(BundleContext context, Device device, Gogo gogo, Semaphore installing, Conversation caller) {
        this.context = context;
        this.device = device;
        this.gogo = gogo;
        this.installing = installing;
        this.caller = caller;
        commands = new JobCommands(device);
    }

    void run() {
        try (caller) {
            while (true) {
                caller.finish(answer(Message.parse(caller.receive())));
            }
        } catch (IOException e) {
            LOG.log(System.Logger.Level.TRACE, "a caller of ctl has left", e);
        } finally {
            tidyUp();
        }
    }

    private Message answer(Message request) {
        try {
            Message result = Conversation.result();
            perform(request, result);
            return result;
        } catch (Exception | LinkageError e) {
            LOG.log(System.Logger.Level.DEBUG, "a request of ctl failed", e);
            return Conversation.refusal(Ranks.reason(e));
        }
    }

    private void perform(Message request, Message result) throws Exception {
        String name = request.take();
        switch (name) {
            case "status" -> caller.print(commands.status(request.takeInt(), request.takeBoolean()));
            case "live" -> commands.live(request.takeInt(), request.takeInt(), caller::print);
            case "dump" -> caller.print(commands.dump(request.takeInt()));
            case "use" -> caller.print(commands.use(request.takeInt(), request.take()));
            case "install" -> caller.print(commands.install(caller.receive()));
            case "address" -> result.add(new Ranks(device).reach(request.takeInt()));
            case "execute" -> prompt().execute(request.take());
            case "report" ->
                Reporter.report(device, NetMods.versions(context), request.takeBoolean())
                        .write(result);
            case "move" -> device.routes().use(request.take());
            case "stage" -> result.add(stage(caller.receive()));
            case "start", "restore", "commit", "undo" -> goOnInstalling(name, request);
            default -> throw new IllegalArgumentException("this rank's Baton has no request '" + name + "'");
        }
    }

    private String stage(byte[] jar) throws BundleException, InterruptedException {
        holdsInstalling = holdsInstalling || installing.tryAcquire(1, TimeUnit.SECONDS);
        if (!holdsInstalling) {
            throw new IllegalStateException("another install is under way");
        }
        Installation staged = new Installation(context, device, jar);
        installation = staged;
        return staged.checkedName();
    }

    /** A rank that was never staged, because an earlier one failed, has nothing to do. */
    private void goOnInstalling(String step, Message request) throws BundleException, InterruptedException {
        Installation staged = installation;
        if (staged == null) {
            return;
        }
        switch (step) {
            case "start" -> staged.start();
            case "restore" -> staged.restoreRoutes(request.takeBoolean());
            case "undo" -> staged.undo();
            default -> {
                installation = null;
                staged.commit();
            }
        }
    }

    private Prompt prompt() throws IOException, BundleException, ReflectiveOperationException {
        if (!holdsGogo) {
            holdsGogo = true;
            gogo.acquire();
        }
        if (prompt == null) {
            prompt = new Prompt(context, caller);
        }
        return prompt;
    }

    private void tidyUp() {
        try {
            if (installation != null) {
                installation.undo();
            }
            if (prompt != null) {
                prompt.close();
            }
            if (holdsGogo) {
                gogo.release();
            }
        } catch (BundleException e) {
            LOG.log(System.Logger.Level.WARNING, "could not tidy up after ctl", e);
        } catch (IllegalStateException e) {
            LOG.log(System.Logger.Level.DEBUG, "the framework stopped before ctl had left", e);
        } finally {
            if (holdsInstalling) {
                installing.release();
            }
        }
    }
}
