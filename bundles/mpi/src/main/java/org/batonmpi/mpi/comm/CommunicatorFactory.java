package org.batonmpi.mpi.comm;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.IntFunction;
import mpi.MPIException;
import org.batonmpi.mpi.channel.Members;
import org.batonmpi.mpi.channel.RankTable;
import org.batonmpi.mpi.collective.CollectiveKind;
import org.batonmpi.mpi.error.Checks;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.mpi.topology.Graph;
import org.batonmpi.mpi.topology.Grid;
import org.batonmpi.mpi.topology.Topology;
import org.batonmpi.spi.device.Peer;
import org.jspecify.annotations.Nullable;

/** Makes communicators out of the members of an existing one. Each call is collective. */
public final class CommunicatorFactory {
    private final CommunicatorRegistry registry;
    private final Communicator parent;

    public CommunicatorFactory(CommunicatorRegistry registry, Communicator parent) {
        this.registry = registry;
        this.parent = parent;
    }

    /** Returns the communicator of the ranks with this colour, ordered by key; null for {@code UNDEFINED}. */
    public @Nullable Communicator split(int colour, int key) {
        if (colour < 0 && colour != Constants.UNDEFINED) {
            throw new MPIException(
                    ErrorClass.ARG, "the colour is " + colour + ", but must be from 0 up, or MPI.UNDEFINED");
        }
        return split(CollectiveKind.SPLIT, colour, key);
    }

    private @Nullable Communicator split(CollectiveKind call, int colour, int key) {
        return parent.<@Nullable Communicator>within(call, () -> divide(colour, key));
    }

    private @Nullable Communicator divide(int colour, int key) {
        if (colour == Constants.UNDEFINED) {
            SetupCollectives.allGather(parent, colour, key, 0);
            return null;
        }
        return withContext(context -> {
            int[] all = SetupCollectives.allGather(parent, colour, key, context);
            long[] order = new long[parent.size()];
            int count = 0;
            for (int rank = 0; rank < order.length; rank++) {
                if (all[3 * rank] == colour) {
                    order[count++] = (long) all[3 * rank + 1] << 32 | rank;
                }
            }
            Arrays.sort(order, 0, count);
            int[] ranks = new int[count];
            int[] contexts = new int[count];
            for (int i = 0; i < count; i++) {
                ranks[i] = (int) order[i];
                contexts[i] = all[3 * ranks[i] + 2];
            }
            return add(parent.local().members().select(ranks), contexts);
        });
    }

    /** Returns the communicator of the ranks with this colour, in their old order, and gives it a topology. */
    public @Nullable Communicator arrange(int colour, Topology topology) {
        CollectiveKind call = topology instanceof Grid
                ? CollectiveKind.CREATE_CART
                : topology instanceof Graph ? CollectiveKind.CREATE_GRAPH : CollectiveKind.CREATE_DIST_GRAPH_ADJACENT;
        return parent.<@Nullable Communicator>within(call, () -> {
            Communicator made = divide(colour, 0);
            if (made != null) {
                made.setTopology(topology);
            }
            return made;
        });
    }

    /** Returns the communicator of the ranks on this host. */
    public @Nullable Communicator splitByHost(boolean takesPart, int key) {
        return parent.<@Nullable Communicator>within(CollectiveKind.SPLIT_TYPE, () -> divideByHost(takesPart, key));
    }

    private @Nullable Communicator divideByHost(boolean takesPart, int key) {
        // A UUID of the name stands for it at a fixed width.
        UUID host;
        try {
            host = UUID.nameUUIDFromBytes(
                    parent.device().control().hostOf(self()).getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new MPIException(e);
        }
        long high = host.getMostSignificantBits();
        long low = host.getLeastSignificantBits();
        int[] own = {(int) (high >> 32), (int) high, (int) (low >> 32), (int) low};
        int[] all = SetupCollectives.allGather(parent, own);
        int first = 0;
        while (!Arrays.equals(all, 4 * first, 4 * first + 4, own, 0, 4)) {
            first++;
        }
        return divide(takesPart ? first : Constants.UNDEFINED, key);
    }

    /** Returns the communicator of a group, or null outside it. Ranks may pass different, disjoint groups. */
    public @Nullable Communicator create(Members group) {
        int[] ranks = Groups.ranksIn(parent.local().members(), group);
        int rank = group.rankOf(self());
        return split(CollectiveKind.CREATE, rank < 0 ? Constants.UNDEFINED : ranks[0], rank);
    }

    /** Returns the communicator of a group, which only its members call for. */
    public @Nullable Communicator createAmong(Members group, int tag) {
        Checks.tag(tag);
        int[] ranks = Groups.ranksIn(parent.local().members(), group);
        if (group.rankOf(self()) < 0) {
            return null;
        }
        FrameMessenger frames = new FrameMessenger(parent.subgroups(), tag, CollectiveKind.CREATE_GROUP);
        return withContext(context -> {
            ByteBuffer contexts = ByteBuffer.allocate(4 * ranks.length).putInt(context);
            if (parent.rank() == ranks[0]) {
                for (int i = 1; i < ranks.length; i++) {
                    contexts.put(frames.receive(ranks[i]), 0, 4);
                }
                for (int i = 1; i < ranks.length; i++) {
                    frames.send(ranks[i], contexts.array());
                }
            } else {
                contexts.clear().put(frames.exchange(ranks[0], Arrays.copyOf(contexts.array(), 4)));
            }
            int[] all = new int[ranks.length];
            contexts.flip().asIntBuffer().get(all);
            return add(group, all);
        });
    }

    /** Returns an intracommunicator of both groups of an intercommunicator. */
    public Communicator merge(boolean high) {
        return parent.within(
                CollectiveKind.MERGE,
                () -> withContext(context -> {
                    int[] ours = SetupCollectives.allGather(parent.localView(), high ? 1 : 0, context);
                    int[] theirs = SetupCollectives.allGather(parent, high ? 1 : 0, context);
                    Members local = parent.local().members();
                    Members remote = parent.remote().members();
                    boolean oursFirst = ours[0] != theirs[0]
                            ? ours[0] == 0
                            : local.get(0).id().compareTo(remote.get(0).id()) < 0;
                    int[] first = oursFirst ? ours : theirs;
                    int[] second = oursFirst ? theirs : ours;
                    int[] contexts = new int[local.size() + remote.size()];
                    for (int i = 0; i < contexts.length; i++) {
                        contexts[i] = 2 * i < first.length ? first[2 * i + 1] : second[2 * i + 1 - first.length];
                    }
                    return add(oursFirst ? Groups.union(local, remote) : Groups.union(remote, local), contexts);
                }));
    }

    /** Returns an intercommunicator to another group, whose leader this group's leader talks to. */
    public Communicator createIntercomm(
            CollectiveKind call, int leader, int errorClass, IntercommBuilder.LeaderFinder finder) {
        if (leader < 0 || leader >= parent.size()) {
            throw new MPIException(
                    ErrorClass.ROOT, "the root is " + leader + ", but the ranks are 0 to " + (parent.size() - 1));
        }
        return parent.within(
                call,
                () -> withContext(
                        context -> new IntercommBuilder(registry, parent, leader, errorClass).build(context, finder)));
    }

    private Communicator withContext(IntFunction<Communicator> maker) {
        int context = registry.reserve();
        try {
            return maker.apply(context);
        } catch (RuntimeException e) {
            registry.release(context);
            throw e;
        } catch (Error e) {
            parent.device().fail(e);
            throw e;
        }
    }

    private Communicator add(Members members, int[] contexts) {
        RankTable table = RankTable.of(members, contexts);
        return registry.add(parent, table, table, members.rankOf(self()));
    }

    private Peer self() {
        return parent.local().members().get(parent.rank());
    }
}
