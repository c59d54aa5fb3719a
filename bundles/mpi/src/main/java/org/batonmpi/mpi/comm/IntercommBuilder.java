package org.batonmpi.mpi.comm;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import mpi.MPIException;
import org.batonmpi.mpi.channel.Members;
import org.batonmpi.mpi.channel.RankTable;
import org.batonmpi.mpi.error.Checks;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.device.ControlPlane;
import org.batonmpi.spi.device.Peer;
import org.jspecify.annotations.Nullable;

/**
 * Joins two groups in an intercommunicator, through their leaders. The leaders exchange three frames:
 *
 * <ol>
 *   <li>the name of the job that the whole group is of, or nothing if it is of several;
 *   <li>for each member its context, then its rank if both named one job, or else the length and bytes of its
 *       description;
 *   <li>nothing, once the whole group knows the other, so that no process is called by one that it has not heard of.
 * </ol>
 */
public final class IntercommBuilder {
    /** The connection between the two leaders. */
    public interface LeaderLink extends Closeable {
        /** Sends a frame and returns the one that the other leader sent. */
        byte[] exchange(byte[] frame) throws IOException;

        @Override
        default void close() {}
    }

    /** Finds the other leader. Only the leader calls it. */
    public interface LeaderFinder {
        LeaderLink open() throws IOException;
    }

    private final CommunicatorRegistry registry;
    private final Communicator group;
    private final ControlPlane control;
    private final int leader;
    private final int errorClass;
    private final List<Peer> resolved = new ArrayList<>();
    private @Nullable LeaderLink link;

    IntercommBuilder(CommunicatorRegistry registry, Communicator group, int leader, int errorClass) {
        this.registry = registry;
        this.group = group;
        this.control = group.device().control();
        this.leader = leader;
        this.errorClass = errorClass;
    }

    Communicator build(int context, LeaderFinder finder) {
        try {
            RankTable local = RankTable.of(group.local().members(), SetupCollectives.allGather(group, context));
            RankTable remote =
                    decode(SetupCollectives.atRoot(group, leader, errorClass, () -> exchangeMembers(local, finder)));
            if (Groups.intersection(local.members(), remote.members()).size() > 0) {
                throw new MPIException(ErrorClass.GROUP, "the two groups of an intercommunicator must not overlap");
            }
            SetupCollectives.allGather(group, 0);
            SetupCollectives.atRoot(
                    group,
                    leader,
                    errorClass,
                    () -> Objects.requireNonNull(link).exchange(new byte[0]));
            return registry.add(group, local, remote, group.rank());
        } catch (IOException e) {
            throw new MPIException(errorClass, "cannot make sense of the other group: " + e, e);
        } finally {
            // The communicator, if there is one, holds them now.
            for (Peer peer : resolved) {
                control.release(peer, null);
            }
            if (link != null) {
                link.close();
            }
        }
    }

    private byte[] exchangeMembers(RankTable local, LeaderFinder finder) throws IOException {
        link = finder.open();
        String job = local.members().outside(registry.job()).isEmpty() ? registry.job() : "";
        byte[] name = job.getBytes(StandardCharsets.UTF_8);
        boolean oneJob = Arrays.equals(link.exchange(name), name) && name.length > 0;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeBoolean(oneJob);
        for (int rank = 0; rank < local.size(); rank++) {
            Peer peer = local.members().get(rank);
            out.writeInt(local.context(rank));
            if (oneJob) {
                out.writeInt(peer.id().rank());
            } else {
                byte[] description = control.describe(peer);
                out.writeInt(description.length);
                out.write(description);
            }
        }
        return link.exchange(bytes.toByteArray());
    }

    private RankTable decode(byte[] frame) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(frame));
        boolean oneJob = in.readBoolean();
        List<Peer> peers = new ArrayList<>();
        IntStream.Builder contexts = IntStream.builder();
        do {
            contexts.add(in.readInt());
            int number = in.readInt();
            if (oneJob) {
                peers.add(group.device()
                        .peer(Checks.rank(
                                "a member", number, group.device().job().size())));
            } else {
                resolved.add(control.resolve(in.readNBytes(number)));
                peers.add(resolved.getLast());
            }
        } while (in.available() > 0);
        return RankTable.of(Members.of(peers), contexts.build().toArray());
    }
}
