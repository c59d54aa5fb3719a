package org.batonmpi.cli.launch;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.batonmpi.pmi.wire.PmiMessage;
import org.jspecify.annotations.Nullable;

/** The ranks of one job, with their key-value space and their barrier. Any thread may call. */
final class ProcessGroup {
    final String name;
    final boolean spawned;
    final boolean keepGoing;
    final Map<String, String> values = new ConcurrentHashMap<>();

    /** How many of its processes are running. The {@link Supervisor} guards this and the next. */
    int running;

    /** Whether it could not be started whole, so that the ends of its ranks are no news. */
    boolean abandoned;

    private final List<RankState> ranks = new ArrayList<>();
    private final List<RankState> failed = new ArrayList<>();
    private final List<PmiConnection> watchers = new ArrayList<>();

    ProcessGroup(String name, List<Application> applications, boolean spawned, boolean keepGoing) {
        this.name = name;
        this.spawned = spawned;
        this.keepGoing = keepGoing;
        for (int application = 0; application < applications.size(); application++) {
            for (int i = 0; i < applications.get(application).ranks(); i++) {
                ranks.add(new RankState(ranks.size(), application));
            }
        }
    }

    List<RankState> ranks() {
        return ranks;
    }

    /** Returns how messages name a rank. */
    String describe(RankState rank) {
        return "rank " + rank.number + (spawned ? " of spawned job " + name : "");
    }

    /** Admits a process as a rank. A child that inherited a rank's environment cannot take its place. */
    synchronized RankState join(int number, long pid, PmiConnection connection) throws IOException {
        if (number < 0 || number >= ranks.size()) {
            throw new IOException("this job has no rank " + number);
        }
        RankState rank = ranks.get(number);
        if (rank.stage == RankState.PmiStage.JOINED && rank.joinedPid != pid) {
            throw new IOException("process " + rank.joinedPid + " is already rank " + number
                    + "; a child process that is a job of its own must not inherit the PMI_ variables");
        }
        rank.stage = RankState.PmiStage.JOINED;
        rank.joinedPid = pid;
        rank.connection = connection;
        return rank;
    }

    synchronized void setStage(RankState rank, RankState.PmiStage stage) {
        rank.stage = stage;
    }

    synchronized void enterBarrier(RankState rank) {
        rank.inBarrier = true;
        settleBarrier();
    }

    /** Records the end of a rank's process, and returns how far it had come. */
    synchronized RankState.PmiStage onExit(RankState rank, int status) {
        rank.exited = true;
        if (keepGoing && (status != 0 || rank.stage != RankState.PmiStage.FINISHED)) {
            failed.add(rank);
            for (PmiConnection watcher : watchers) {
                watcher.send(failure(rank));
            }
        }
        settleBarrier();
        return rank.stage;
    }

    /** Returns a rank that has exited while others wait for it in a barrier, or null. */
    synchronized @Nullable RankState exitedBeforeBarrier() {
        boolean waiting = false;
        RankState gone = null;
        for (RankState rank : ranks) {
            waiting |= rank.inBarrier && !rank.exited;
            gone = gone == null && rank.exited && !rank.inBarrier ? rank : gone;
        }
        return waiting && !keepGoing ? gone : null;
    }

    /** Tells a connection of every failure, past and future. */
    synchronized void watch(PmiConnection watcher) {
        watchers.add(watcher);
        for (RankState rank : failed) {
            watcher.send(failure(rank));
        }
    }

    synchronized void unwatch(PmiConnection watcher) {
        watchers.remove(watcher);
    }

    private static PmiMessage failure(RankState rank) {
        return PmiMessage.of("failed").with("rank", rank.number);
    }

    private void settleBarrier() {
        for (RankState rank : ranks) {
            if (!rank.inBarrier && !(rank.exited && keepGoing)) {
                return;
            }
        }
        for (RankState rank : ranks) {
            if (rank.inBarrier && rank.connection != null) {
                rank.connection.send(PmiMessage.of("barrier_out"));
            }
            rank.inBarrier = false;
        }
    }
}
