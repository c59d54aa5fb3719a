package org.batonmpi.cli.launch;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.batonmpi.pmi.wire.PmiMessage;
import org.jspecify.annotations.Nullable;

/** The ranks of one job, with their key-value space and their barrier. Any thread may call. */
final class World {
    final String name;
    final boolean spawned;
    final boolean keepGoing;
    final Map<String, String> values = new ConcurrentHashMap<>();

    /** How many of its processes are running. The {@link Supervisor} guards this and the next. */
    int running;

    /** Whether it could not be started whole, so that the ends of its ranks are no news. */
    boolean abandoned;

    private final List<Rank> ranks = new ArrayList<>();
    private final List<Rank> failed = new ArrayList<>();
    private final List<PmiConnection> watchers = new ArrayList<>();

    World(String name, List<Application> applications, boolean spawned, boolean keepGoing) {
        this.name = name;
        this.spawned = spawned;
        this.keepGoing = keepGoing;
        for (int application = 0; application < applications.size(); application++) {
            for (int i = 0; i < applications.get(application).ranks(); i++) {
                ranks.add(new Rank(ranks.size(), application));
            }
        }
    }

    List<Rank> ranks() {
        return ranks;
    }

    /** Returns how messages name a rank. */
    String describe(Rank rank) {
        return "rank " + rank.number + (spawned ? " of spawned job " + name : "");
    }

    /** Admits a process as a rank. A child that inherited a rank's environment cannot take its place. */
    synchronized Rank join(int number, long pid, PmiConnection connection) throws IOException {
        if (number < 0 || number >= ranks.size()) {
            throw new IOException("this job has no rank " + number);
        }
        Rank rank = ranks.get(number);
        if (rank.stage == Rank.Stage.JOINED && rank.joinedPid != pid) {
            throw new IOException("process " + rank.joinedPid + " is already rank " + number
                    + "; a child process that is a job of its own must not inherit the PMI_ variables");
        }
        rank.stage = Rank.Stage.JOINED;
        rank.joinedPid = pid;
        rank.connection = connection;
        return rank;
    }

    synchronized void setStage(Rank rank, Rank.Stage stage) {
        rank.stage = stage;
    }

    synchronized void enterBarrier(Rank rank) {
        rank.inBarrier = true;
        settleBarrier();
    }

    /** Records the end of a rank's process, and returns how far it had come. */
    synchronized Rank.Stage onExit(Rank rank, int status) {
        rank.exited = true;
        if (keepGoing && (status != 0 || rank.stage != Rank.Stage.FINISHED)) {
            failed.add(rank);
            for (PmiConnection watcher : watchers) {
                watcher.send(failure(rank));
            }
        }
        settleBarrier();
        return rank.stage;
    }

    /** Returns a rank that has exited while others wait for it in a barrier, or null. */
    synchronized @Nullable Rank deserter() {
        boolean waiting = false;
        Rank gone = null;
        for (Rank rank : ranks) {
            waiting |= rank.inBarrier && !rank.exited;
            gone = gone == null && rank.exited && !rank.inBarrier ? rank : gone;
        }
        return waiting && !keepGoing ? gone : null;
    }

    /** Tells a connection of every failure, past and future. */
    synchronized void watch(PmiConnection watcher) {
        watchers.add(watcher);
        for (Rank rank : failed) {
            watcher.send(failure(rank));
        }
    }

    synchronized void unwatch(PmiConnection watcher) {
        watchers.remove(watcher);
    }

    private static PmiMessage failure(Rank rank) {
        return PmiMessage.of("failed").with("rank", rank.number);
    }

    private void settleBarrier() {
        for (Rank rank : ranks) {
            if (!rank.inBarrier && !(rank.exited && keepGoing)) {
                return;
            }
        }
        for (Rank rank : ranks) {
            if (rank.inBarrier && rank.connection != null) {
                rank.connection.send(PmiMessage.of("barrier_out"));
            }
            rank.inBarrier = false;
        }
    }
}
