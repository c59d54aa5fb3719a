package org.batonmpi.cli.launch;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs a job and the jobs that it spawns, and decides when and how they end. */
final class Supervisor {
    private static final int BROKEN_PIPE = Processes.SIGNALLED + 13;
    private static final int INTERRUPTED = Processes.SIGNALLED + 2;

    /** Published port names, which all the jobs share. */
    final Map<String, String> names = new ConcurrentHashMap<>();

    private final RankStarter starter;
    private final Janitor janitor;
    private final OutputStream output;
    private final OutputStream errors = new FileOutputStream(FileDescriptor.err);
    private final boolean keepGoing;
    private final CountDownLatch over = new CountDownLatch(1);
    private final List<Process> living = new ArrayList<>();
    private final Set<OutputPump> pumps = ConcurrentHashMap.newKeySet();

    /** The listener of each job that has a running process. */
    private final Map<World, PmiListener> listeners = new HashMap<>();

    private int worldsStarted;
    private boolean ending;
    private int status;
    private int signalledStatus;
    private boolean anySucceeded;
    private @Nullable String verdict;

    Supervisor(RankStarter starter, Janitor janitor, OutputStream output, boolean keepGoing) {
        this.starter = starter;
        this.janitor = janitor;
        this.output = output;
        this.keepGoing = keepGoing;
    }

    /** Returns the job's exit status, when every rank has gone. */
    int run(Application application) throws IOException, InterruptedException {
        Thread onSignal = new Thread(this::onSignal, "baton-signal");
        Runtime.getRuntime().addShutdownHook(onSignal);
        try {
            try {
                start(List.of(application), Map.of(), false);
                awaitEnd();
            } finally {
                stop();
            }
            return report();
        } finally {
            over.countDown();
        }
    }

    private synchronized void awaitEnd() throws InterruptedException {
        while (!ending && !living.isEmpty()) {
            wait();
        }
    }

    private void stop() throws InterruptedException {
        List<Process> left;
        synchronized (this) {
            ending = true;
            left = List.copyOf(living);
        }
        Processes.end(left);
        for (Process process : left) {
            process.waitFor();
            janitor.forget(process.pid());
        }
        synchronized (this) {
            for (World world : List.copyOf(listeners.keySet())) {
                release(world);
            }
        }
        for (OutputPump pump : pumps) {
            pump.drain();
        }
    }

    private synchronized int report() {
        if (verdict != null) {
            say(verdict);
        }
        return status == 0 && !anySucceeded ? signalledStatus : status;
    }

    private void onSignal() {
        end(INTERRUPTED, "interrupted; the job was ended");
        try {
            // The wait is bounded because whatever reads the output may have stopped.
            if (over.await(2, TimeUnit.SECONDS)) {
                janitor.close();
            }
        } catch (InterruptedException | IOException e) {
            // The janitor finishes by itself once this process has gone.
        }
    }

    /** Starts another job, whose key-value space begins with these values. */
    void spawn(List<Application> applications, Map<String, String> values) throws IOException {
        long ranks = 0;
        for (Application application : applications) {
            ranks += application.ranks() < 0 ? Integer.MAX_VALUE : application.ranks();
        }
        if (ranks < 1 || ranks > Launch.MAX_RANKS) {
            throw new IOException("a spawned job must have from 1 to " + Launch.MAX_RANKS + " ranks");
        }
        start(applications, values, true);
    }

    private synchronized void start(List<Application> applications, Map<String, String> values, boolean spawned)
            throws IOException {
        if (ending) {
            throw new IOException("the job is ending");
        }
        String directoryName = String.valueOf(janitor.directory().getFileName());
        int number = worldsStarted++;
        String name = directoryName.substring(directoryName.lastIndexOf('-') + 1) + (spawned ? "-" + number : "");
        World world = new World(name, applications, spawned, keepGoing);
        world.values.putAll(values);
        WorldDirectory files = WorldDirectory.create(janitor.directory().resolve(Integer.toString(number)));
        PmiListener listener = new PmiListener(files, world, this);
        listeners.put(world, listener);
        listener.start();
        List<Process> started = new ArrayList<>();
        try {
            for (Rank rank : world.ranks()) {
                boolean first = !spawned && rank.number == 0;
                int size = world.ranks().size();
                Process process = starter.start(applications.get(rank.application), rank.number, size, files, first);
                started.add(process);
                adopt(process, world, rank, first && (size == 1 || readsTerminal()));
            }
        } catch (IOException e) {
            world.abandoned = true;
            if (started.isEmpty()) {
                release(world);
            }
            for (Process process : started) {
                process.toHandle().destroyForcibly();
            }
            throw e;
        }
    }

    private void adopt(Process process, World world, Rank rank, boolean showsPrompts) {
        janitor.watch(process.pid());
        living.add(process);
        world.running++;
        for (OutputPump pump : List.of(
                new OutputPump(process.getInputStream(), output, showsPrompts, this),
                new OutputPump(process.getErrorStream(), errors, showsPrompts, this))) {
            pumps.add(pump);
            pump.start();
        }
        Thread.ofPlatform().name("baton-rank").daemon().start(() -> {
            try {
                onExit(process, world, rank, process.waitFor());
            } catch (InterruptedException e) {
                end(INTERRUPTED, "interrupted");
            }
        });
    }

    private static boolean readsTerminal() {
        try {
            String input = Files.readSymbolicLink(Path.of("/proc/self/fd/0")).toString();
            return input.startsWith("/dev/pts/") || input.startsWith("/dev/tty");
        } catch (IOException e) {
            return false;
        }
    }

    private synchronized void onExit(Process process, World world, Rank rank, int exitStatus) {
        janitor.forget(process.pid());
        living.remove(process);
        notifyAll();
        if (--world.running == 0) {
            release(world);
        }
        if (ending || world.abandoned) {
            return;
        }
        Rank.Stage stage = world.onExit(rank, exitStatus);
        if (exitStatus == 0 && stage != Rank.Stage.JOINED) {
            anySucceeded = true;
            checkBarrier(world);
            return;
        }
        int failure = exitStatus == 0 ? 1 : exitStatus;
        String what = world.describe(rank) + " "
                + (exitStatus == 0 ? "exited without calling MPI.Finalize" : Processes.describe(exitStatus));
        if (!keepGoing) {
            end(failure, what);
            return;
        }
        say(what + "; the other ranks go on");
        if (failure > Processes.SIGNALLED) {
            signalledStatus = failure;
        } else if (status == 0) {
            status = failure;
        }
    }

    private void release(World world) {
        PmiListener listener = listeners.remove(world);
        if (listener != null) {
            listener.close();
        }
    }

    void onPumpEnded(OutputPump pump) {
        pumps.remove(pump);
    }

    /** Ends the job if its barrier can never complete. */
    synchronized void checkBarrier(World world) {
        Rank deserter = world.deserter();
        if (deserter != null) {
            end(1, world.describe(deserter) + " exited while the other ranks wait for it in MPI.Init");
        }
    }

    void onAbort(String rank, int code, String reason) {
        // An exit status has eight bits, and a code that is not zero must not become zero.
        int abortStatus = code != 0 && (code & 0xff) == 0 ? 1 : code & 0xff;
        end(abortStatus, rank + " aborted the job with status " + code + (reason.isBlank() ? "" : ": " + reason));
    }

    synchronized void onOutputClosed() {
        end(BROKEN_PIPE, null);
        // The ranks may all have finished, but some of their output is lost.
        status = status == 0 ? BROKEN_PIPE : status;
    }

    /** Ends the job. The first cause is the one reported, after the ranks' last output. */
    synchronized void end(int exitStatus, @Nullable String cause) {
        if (!ending) {
            ending = true;
            status = exitStatus;
            verdict = cause;
            notifyAll();
        }
    }

    private static void say(String message) {
        System.err.println("baton: " + message);
    }
}
