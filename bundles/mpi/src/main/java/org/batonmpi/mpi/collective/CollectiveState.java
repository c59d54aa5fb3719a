package org.batonmpi.mpi.collective;

import java.util.concurrent.atomic.AtomicReference;
import mpi.MPIException;
import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.channel.Channel;
import org.batonmpi.mpi.op.OperandArrays;
import org.batonmpi.mpi.op.Reduction;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.Operation;
import org.jspecify.annotations.Nullable;

/** What the collectives keep for one communicator. */
public final class CollectiveState {
    /**
     * A board is made after so many barriers and allreduces, before the JVM starts to compile their way by messages. It is tried
     * again at each doubling.
     */
    private static final long BOARD_AFTER_CALLS = 128;

    /** Reaches the ranks that a call's arguments refer to: on an intercommunicator, the remote group. */
    final Channel channel;

    /** Reaches this process's own group. */
    final Channel local;

    /** What a nonblocking collective that has ended left for the next. */
    final AtomicReference<@Nullable OperandArrays> spareArrays = new AtomicReference<>();

    int[] sources = new int[0];
    int[] destinations = new int[0];
    boolean cartesian;
    boolean hasNeighbours;
    private final MismatchHandler mismatches;
    private @Nullable CollectiveKind enclosingCall;
    private boolean closed;
    private @Nullable Boolean oneHost;
    private @Nullable BlockingExecutor idle;

    private @Nullable Board board;
    private long callsWithoutBoard;

    /** Makes one. On an intracommunicator both channels are the same object. */
    public CollectiveState(Channel channel, Channel local, MismatchHandler mismatches) {
        this.channel = channel;
        this.local = local;
        this.mismatches = mismatches;
    }

    /** Returns the call that the next collectives are steps of, or null. */
    public @Nullable CollectiveKind enclosingCall() {
        return enclosingCall;
    }

    /** Makes the messages of the next collectives bear this call's name, or with null their own again. */
    public void setEnclosingCall(@Nullable CollectiveKind call) {
        enclosingCall = call;
    }

    void reportMismatch(MPIException mismatch) {
        mismatches.onMismatch(String.valueOf(mismatch.getMessage()));
    }

    boolean isClosed() {
        return closed;
    }

    /** Sets the topology. A Cartesian one lists the lower and then the upper neighbour of each dimension. */
    public void setNeighbours(int[] sources, int[] destinations, boolean cartesian) {
        this.sources = sources.clone();
        this.destinations = destinations.clone();
        this.cartesian = cartesian;
        this.hasNeighbours = true;
    }

    /** Lets go of scratch memory and the board. */
    public void close() {
        closed = true;
        idle = null;
        Board closing = board;
        board = null;
        if (closing != null) {
            closing.close();
        }
    }

    boolean isInter() {
        return channel != local;
    }

    /** Tells whether the local group is known to be on one host. Every member gets the same answer. */
    boolean isOnOneHost() {
        Boolean known = oneHost;
        if (known == null) {
            Device device = local.device();
            String job = local.peer(local.rank()).id().job();
            boolean together = device.job().localSize() == device.job().size();
            for (int rank = 0; together && rank < local.size(); rank++) {
                together = local.peer(rank).id().job().equals(job);
            }
            known = together;
            oneHost = known;
        }
        return known;
    }

    /** Does {@link Board#tryRound}, if the call is a blocking one and the group has a board. */
    boolean tryOnBoard(
            StepExecutor steps, @Nullable Reduction op, Data in, long inAt, Data out, long outAt, long bytes) {
        if (!(steps instanceof BlockingExecutor blocking)) {
            return false;
        }
        if (board == null && ++callsWithoutBoard >= BOARD_AFTER_CALLS && Long.bitCount(callsWithoutBoard) == 1) {
            boolean suits = !isInter() && local.size() > 1 && local.size() <= Board.MAX_RANKS && isOnOneHost();
            board = suits ? BoardSetup.run(blocking, this) : null;
        }
        Board ready = board;
        return ready != null && ready.tryRound(blocking, op, in, inAt, out, outAt, bytes);
    }

    /** Starts a collective: a blocking one if there is no request. It counts only once it has accepted its arguments. */
    @DontInline
    StepExecutor begin(CollectiveKind call, @Nullable Operation request) {
        StepExecutor steps = request != null ? new Schedule(this, request) : beginBlocking();
        CollectiveKind whole = enclosingCall;
        steps.signature = (whole != null ? whole : call).signature();
        return steps;
    }

    private BlockingExecutor beginBlocking() {
        BlockingExecutor steps = idle;
        if (steps == null || !steps.tryBegin()) {
            steps = new BlockingExecutor(this);
            steps.tryBegin();
            idle = steps;
        }
        return steps;
    }
}
