package org.batonmpi.mpi.rma;

import java.nio.charset.StandardCharsets;
import mpi.MPIException;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.collective.CollectiveState;
import org.batonmpi.mpi.collective.Collectives;
import org.batonmpi.mpi.data.Type;
import org.jspecify.annotations.Nullable;

/** Makes a step in the making of a window succeed at every rank, or fail at every rank with the same error. */
final class CreationAgreement {
    private CreationAgreement() {}

    /** Returns the failure of the lowest rank that has one, or null. Collective. */
    static @Nullable MPIException agree(CollectiveState state, Channel channel, @Nullable MPIException own) {
        byte[] text =
                own == null ? new byte[0] : String.valueOf(own.getMessage()).getBytes(StandardCharsets.UTF_8);
        int[] mine = {own == null ? 0 : own.getErrorClass(), text.length};
        int[] all = new int[2 * channel.size()];
        Collectives.allGather(state, mine, 0, 2, Type.INT, all, 0, 2, Type.INT, null);
        for (int rank = 0; rank < channel.size(); rank++) {
            if (all[2 * rank] != 0) {
                byte[] reason = rank == channel.rank() ? text : new byte[all[2 * rank + 1]];
                Collectives.bcast(state, reason, 0, reason.length, Type.BYTE, rank, null);
                return new MPIException(
                        all[2 * rank],
                        "rank " + rank + " cannot make the window: " + new String(reason, StandardCharsets.UTF_8));
            }
        }
        return null;
    }
}
