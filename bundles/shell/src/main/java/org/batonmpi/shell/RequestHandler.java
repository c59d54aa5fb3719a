package org.batonmpi.shell;

import java.io.IOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.batonmpi.shell.report.Reporter;
import org.batonmpi.shell.wire.CtlConnection;
import org.batonmpi.shell.wire.CtlFrame;
import org.batonmpi.spi.device.Device;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;

/** Answers one caller's requests, which {@link CtlConnection} lists. What the caller leaves half done is undone. */
final class RequestHandler {
    private static final System.Logger LOG = System.getLogger("org.batonmpi.shell");

    private final BundleContext context;
    private final Device device;
    private final GogoBundles gogo;
    private final Semaphore installLock;
    private final CtlConnection caller;
    private final JobCommands commands;
    private @Nullable StagedBundle stagedBundle;
    private @Nullable GogoSession prompt;
    private boolean holdsInstallLock;
    private boolean holdsGogo;

    RequestHandler(
            BundleContext context, Device device, GogoBundles gogo, Semaphore installLock, CtlConnection caller) {
        this.context = context;
        this.device = device;
        this.gogo = gogo;
        this.installLock = installLock;
        this.caller = caller;
        commands = new JobCommands(device);
    }

    void run() {
        try (caller) {
            while (true) {
                caller.finish(answer(CtlFrame.parse(caller.receive())));
            }
        } catch (IOException e) {
            LOG.log(System.Logger.Level.TRACE, "a caller of ctl has left", e);
        } finally {
            releaseAll();
        }
    }

    private CtlFrame answer(CtlFrame request) {
        try {
            CtlFrame result = CtlConnection.result();
            perform(request, result);
            return result;
        } catch (Exception | LinkageError e) {
            LOG.log(System.Logger.Level.DEBUG, "a request of ctl failed", e);
            return CtlConnection.refusal(FailureText.reason(e));
        }
    }

    private void perform(CtlFrame request, CtlFrame result) throws Exception {
        String name = request.take();
        switch (name) {
            case "status" -> caller.print(commands.status(request.takeInt(), request.takeBoolean()));
            case "live" -> commands.live(request.takeInt(), request.takeInt(), caller::print);
            case "dump" -> caller.print(commands.dump(request.takeInt()));
            case "use" -> caller.print(commands.use(request.takeInt(), request.take()));
            case "install" -> caller.print(commands.install(caller.receive()));
            case "address" -> result.add(new RankClient(device).reach(request.takeInt()));
            case "execute" -> prompt().execute(request.take());
            case "report" ->
                Reporter.report(device, NetModServices.versions(context), request.takeBoolean())
                        .write(result);
            case "move" -> device.routes().use(request.take());
            case "stage" -> result.add(stage(caller.receive()));
            case "start", "restore", "commit", "undo" -> continueInstall(name, request);
            default -> throw new IllegalArgumentException("this rank's Baton has no request '" + name + "'");
        }
    }

    private String stage(byte[] jar) throws BundleException, InterruptedException {
        holdsInstallLock = holdsInstallLock || installLock.tryAcquire(1, TimeUnit.SECONDS);
        if (!holdsInstallLock) {
            throw new IllegalStateException("another install is under way");
        }
        StagedBundle staged = new StagedBundle(context, device, jar);
        stagedBundle = staged;
        return staged.checkedName();
    }

    /** A rank that was never staged, because an earlier one failed, has nothing to do. */
    private void continueInstall(String step, CtlFrame request) throws BundleException, InterruptedException {
        StagedBundle staged = stagedBundle;
        if (staged == null) {
            return;
        }
        switch (step) {
            case "start" -> staged.start();
            case "restore" -> staged.restoreRoutes(request.takeBoolean());
            case "undo" -> staged.undo();
            default -> {
                stagedBundle = null;
                staged.commit();
            }
        }
    }

    private GogoSession prompt() throws IOException, BundleException, ReflectiveOperationException {
        if (!holdsGogo) {
            holdsGogo = true;
            gogo.acquire();
        }
        if (prompt == null) {
            prompt = new GogoSession(context, caller);
        }
        return prompt;
    }

    private void releaseAll() {
        try {
            if (stagedBundle != null) {
                stagedBundle.undo();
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
            if (holdsInstallLock) {
                installLock.release();
            }
        }
    }
}
