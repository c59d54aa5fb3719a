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
    private static final int BROKEN_PIPE = ProcessTrees.SIGNALLED + 13;
    private static final int INTERRUPTED = ProcessTrees.SIGNALLED + 2;

    /** Published port names, which all the jobs share. */
    final Map<String, String> names = new ConcurrentHashMap<>();

    private final RankStarter starter;
    private final JobCleaner cleaner;
    private final OutputStream output;
    private final OutputStream errors = new FileOutputStream(FileDescriptor.err);
    private final boolean keepGoing;
    private final CountDownLatch ended = new CountDownLatch(1);
    private final List<Process> running = new ArrayList<>();
    private final Set<OutputPump> pumps = ConcurrentHashMap.newKeySet();

    /** The listener of each job that has a running process. */
    private final Map<ProcessGroup, PmiListener> listeners = new HashMap<>();

    private int groupsStarted;
    private boolean ending;
    private int status;
    private int signalledStatus;
    private boolean anySucceeded;
    private @Nullable String endReason;

    Supervisor(RankStarter starter, JobCleaner cleaner, OutputStream output, boolean keepGoing) {
        this.starter = starter;
        this.cleaner = cleaner;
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
            ended.countDown();
        }
    }

    private synchronized void awaitEnd() throws InterruptedException {
        while (!ending && !running.isEmpty()) {
            wait();
        }
    }

    private void stop() throws InterruptedException {
        List<Process> left;
        synchronized (this) {
            ending = true;
            left = List.copyOf(running);
        }
        ProcessTrees.end(left);
        for (Process process : left) {
            process.waitFor();
            cleaner.forget(process.pid());
        }
        synchronized (this) {
            for (ProcessGroup group : List.copyOf(listeners.keySet())) {
                release(group);
            }
        }
        for (OutputPump pump : pumps) {
            pump.drain();
        }
    }

    private synchronized int report() {
        if (endReason != null) {
            printNotice(endReason);
        }
        return status == 0 && !anySucceeded ? signalledStatus : status;
    }

    private void onSignal() {
        end(INTERRUPTED, "interrupted; the job was ended");
        try {
            // The wait is bounded because whatever reads the output may have stopped.
            if (ended.await(2, TimeUnit.SECONDS)) {
                cleaner.close();
            }
        } catch (InterruptedException | IOException e) {
            // The cleaner finishes by itself once this process has gone.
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
        String directoryName = String.valueOf(cleaner.directory().getFileName());
        int number = groupsStarted++;
        String name = directoryName.substring(directoryName.lastIndexOf('-') + 1) + (spawned ? "-" + number : "");
        ProcessGroup group = new ProcessGroup(name, applications, spawned, keepGoing);
        group.values.putAll(values);
        GroupDirectory files = GroupDirectory.create(cleaner.directory().resolve(Integer.toString(number)));
        PmiListener listener = new PmiListener(files, group, this);
        listeners.put(group, listener);
        listener.start();
        List<Process> started = new ArrayList<>();
        try {
            for (RankState rank : group.ranks()) {
                boolean first = !spawned && rank.number == 0;
                int size = group.ranks().size();
                Process process = starter.start(applications.get(rank.application), rank.number, size, files, first);
                started.add(process);
                adopt(process, group, rank, first && (size == 1 || readsTerminal()));
            }
        } catch (IOException e) {
            group.abandoned = true;
            if (started.isEmpty()) {
                release(group);
            }
            for (Process process : started) {
                process.toHandle().destroyForcibly();
            }
            throw e;
        }
    }

    private void adopt(Process process, ProcessGroup group, RankState rank, boolean showsPrompts) {
        cleaner.watch(process.pid());
        running.add(process);
        group.running++;
        for (OutputPump pump : List.of(
                new OutputPump(process.getInputStream(), output, showsPrompts, this),
                new OutputPump(process.getErrorStream(), errors, showsPrompts, this))) {
            pumps.add(pump);
            pump.start();
        }
        Thread.ofPlatform().name("baton-rank").daemon().start(() -> {
            try {
                onExit(process, group, rank, process.waitFor());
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

    private synchronized void onExit(Process process, ProcessGroup group, RankState rank, int exitStatus) {
        cleaner.forget(process.pid());
        running.remove(process);
        notifyAll();
        if (--group.running == 0) {
            release(group);
        }
        if (ending || group.abandoned) {
            return;
        }
        RankState.PmiStage stage = group.onExit(rank, exitStatus);
        if (exitStatus == 0 && stage != RankState.PmiStage.JOINED) {
            anySucceeded = true;
            checkBarrier(group);
            return;
        }
        int failure = exitStatus == 0 ? 1 : exitStatus;
        String what = group.describe(rank) + " "
                + (exitStatus == 0 ? "exited without calling MPI.Finalize" : ProcessTrees.describe(exitStatus));
        if (!keepGoing) {
            end(failure, what);
            return;
        }
        printNotice(what + "; the other ranks go on");
        if (failure > ProcessTrees.SIGNALLED) {
            signalledStatus = failure;
        } else if (status == 0) {
            status = failure;
        }
    }

    private void release(ProcessGroup group) {
        PmiListener listener = listeners.remove(group);
        if (listener != null) {
            listener.close();
        }
    }

    void onPumpEnded(OutputPump pump) {
        pumps.remove(pump);
    }

    /** Ends the job if its barrier can never complete. */
    synchronized void checkBarrier(ProcessGroup group) {
        RankState exitedBeforeBarrier = group.exitedBeforeBarrier();
        if (exitedBeforeBarrier != null) {
            end(1, group.describe(exitedBeforeBarrier) + " exited while the other ranks wait for it in MPI.Init");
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
            endReason = cause;
            notifyAll();
        }
    }

    private static void printNotice(String message) {
        System.err.println("baton: " + message);
    }
}
