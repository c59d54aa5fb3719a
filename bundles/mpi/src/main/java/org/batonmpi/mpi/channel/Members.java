package org.batonmpi.mpi.channel;

import java.lang.invoke.VarHandle;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.batonmpi.jit.DontInline;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.Peer;
import org.jspecify.annotations.Nullable;

/** An ordered set of processes. Immutable. */
public final class Members {
    /** No process. */
    public static final Members NONE = new Members(new Peer[0], null);

    private final @Nullable Peer[] peers;
    private final @Nullable Device world;
    private volatile @Nullable Map<Peer, Integer> ranksByPeer;

    private Members(@Nullable Peer[] peers, @Nullable Device world) {
        this.peers = peers;
        this.world = world;
    }

    /** Returns the whole job. Its peers are looked up when first used, so that a large job costs little. */
    public static Members world(Device device) {
        return new Members(new Peer[device.job().size()], device);
    }

    public static Members of(List<Peer> peers) {
        return new Members(peers.toArray(new Peer[0]), null);
    }

    public int size() {
        return peers.length;
    }

    public Peer get(int rank) {
        Peer peer = peers[rank];
        return peer != null ? peer : lookUp(rank);
    }

    @DontInline
    private Peer lookUp(int rank) {
        Peer peer = Objects.requireNonNull(world).peer(rank);
        // A thread that reads the slot without synchronising must not see a half-built peer.
        VarHandle.releaseFence();
        peers[rank] = peer;
        return peer;
    }

    /** Returns the rank of a process, or -1. All calls but the first take constant time. */
    public int rankOf(Peer peer) {
        if (world != null) {
            int rank = peer.id().rank();
            return rank < peers.length && get(rank) == peer ? rank : -1;
        }
        Map<Peer, Integer> index = ranksByPeer;
        if (index == null) {
            index = HashMap.newHashMap(peers.length);
            for (int rank = 0; rank < peers.length; rank++) {
                index.put(get(rank), rank);
            }
            ranksByPeer = index;
        }
        return index.getOrDefault(peer, -1);
    }

    /** Returns the members with these ranks, in this order. */
    public Members select(int[] ranks) {
        @Nullable Peer[] selected = new Peer[ranks.length];
        for (int i = 0; i < ranks.length; i++) {
            selected[i] = get(ranks[i]);
        }
        return new Members(selected, null);
    }

    /** Returns the members that are not of the given job, which is this process's. */
    public List<Peer> outside(String job) {
        List<Peer> found = new ArrayList<>();
        for (int rank = 0; world == null && rank < peers.length; rank++) {
            if (!get(rank).id().job().equals(job)) {
                found.add(get(rank));
            }
        }
        return found;
    }

    /** Returns a modifiable copy. */
    public List<Peer> toList() {
        return new ArrayList<>(asList());
    }

    /** Returns a view, which looks up only the members that are asked for. */
    public List<Peer> asList() {
        return new AbstractList<>() {
            @Override
            public Peer get(int rank) {
                return Members.this.get(rank);
            }

            @Override
            public int size() {
                return peers.length;
            }
        };
    }
}
