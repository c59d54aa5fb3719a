package mpi;

import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.collective.Collectives;
import org.batonmpi.mpi.collective.NeighbourCollectives;
import org.batonmpi.mpi.collective.Reductions;
import org.batonmpi.mpi.comm.Communicator;
import org.jspecify.annotations.Nullable;

/** The one way into each collective, which all its overloads in both dialects share. */
final class CollectiveCalls {
    private CollectiveCalls() {}

    @DontInline
    static Request barrier(Comm comm, CallStyle style) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return CallStyle.started(request, Collectives.barrier(core.collectiveState(), request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    @DontInline
    static Request bcast(
            Comm comm, CallStyle style, @Nullable Object buf, long at, long count, @Nullable Datatype type, int root) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return CallStyle.started(
                    request,
                    Collectives.bcast(core.collectiveState(), buf, at, count, Datatype.orNull(type), root, request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    @DontInline
    static Request gather(
            Comm comm,
            CallStyle style,
            @Nullable Object send,
            long sendAt,
            long sendCount,
            @Nullable Datatype sendType,
            @Nullable Object recv,
            long recvAt,
            long recvCount,
            @Nullable Datatype recvType,
            int root) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return CallStyle.started(
                    request,
                    Collectives.gather(
                            core.collectiveState(),
                            send,
                            sendAt,
                            sendCount,
                            Datatype.orNull(sendType),
                            recv,
                            recvAt,
                            recvCount,
                            Datatype.orNull(recvType),
                            root,
                            request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    @DontInline
    static Request gatherv(
            Comm comm,
            CallStyle style,
            @Nullable Object send,
            long sendAt,
            long sendCount,
            @Nullable Datatype sendType,
            @Nullable Object recv,
            long recvAt,
            int @Nullable [] recvCounts,
            int @Nullable [] recvDispls,
            @Nullable Datatype recvType,
            int root) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return CallStyle.started(
                    request,
                    Collectives.gatherv(
                            core.collectiveState(),
                            send,
                            sendAt,
                            sendCount,
                            Datatype.orNull(sendType),
                            recv,
                            recvAt,
                            recvCounts,
                            recvDispls,
                            Datatype.orNull(recvType),
                            root,
                            request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    @DontInline
    static Request scatter(
            Comm comm,
            CallStyle style,
            @Nullable Object send,
            long sendAt,
            long sendCount,
            @Nullable Datatype sendType,
            @Nullable Object recv,
            long recvAt,
            long recvCount,
            @Nullable Datatype recvType,
            int root) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return CallStyle.started(
                    request,
                    Collectives.scatter(
                            core.collectiveState(),
                            send,
                            sendAt,
                            sendCount,
                            Datatype.orNull(sendType),
                            recv,
                            recvAt,
                            recvCount,
                            Datatype.orNull(recvType),
                            root,
                            request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    @DontInline
    static Request scatterv(
            Comm comm,
            CallStyle style,
            @Nullable Object send,
            long sendAt,
            int @Nullable [] sendCounts,
            int @Nullable [] sendDispls,
            @Nullable Datatype sendType,
            @Nullable Object recv,
            long recvAt,
            long recvCount,
            @Nullable Datatype recvType,
            int root) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return CallStyle.started(
                    request,
                    Collectives.scatterv(
                            core.collectiveState(),
                            send,
                            sendAt,
                            sendCounts,
                            sendDispls,
                            Datatype.orNull(sendType),
                            recv,
                            recvAt,
                            recvCount,
                            Datatype.orNull(recvType),
                            root,
                            request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    @DontInline
    static Request allGather(
            Comm comm,
            CallStyle style,
            @Nullable Object send,
            long sendAt,
            long sendCount,
            Datatype sendType,
            @Nullable Object recv,
            long recvAt,
            long recvCount,
            Datatype recvType) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return CallStyle.started(
                    request,
                    Collectives.allGather(
                            core.collectiveState(),
                            send,
                            sendAt,
                            sendCount,
                            Datatype.use(sendType),
                            recv,
                            recvAt,
                            recvCount,
                            Datatype.use(recvType),
                            request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    @DontInline
    static Request allGatherv(
            Comm comm,
            CallStyle style,
            @Nullable Object send,
            long sendAt,
            long sendCount,
            Datatype sendType,
            @Nullable Object recv,
            long recvAt,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return CallStyle.started(
                    request,
                    Collectives.allGatherv(
                            core.collectiveState(),
                            send,
                            sendAt,
                            sendCount,
                            Datatype.use(sendType),
                            recv,
                            recvAt,
                            recvCounts,
                            recvDispls,
                            Datatype.use(recvType),
                            request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    @DontInline
    static Request allToAll(
            Comm comm,
            CallStyle style,
            @Nullable Object send,
            long sendAt,
            long sendCount,
            Datatype sendType,
            @Nullable Object recv,
            long recvAt,
            long recvCount,
            Datatype recvType) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return CallStyle.started(
                    request,
                    Collectives.allToAll(
                            core.collectiveState(),
                            send,
                            sendAt,
                            sendCount,
                            Datatype.use(sendType),
                            recv,
                            recvAt,
                            recvCount,
                            Datatype.use(recvType),
                            request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    @DontInline
    static Request allToAllv(
            Comm comm,
            CallStyle style,
            @Nullable Object send,
            long sendAt,
            int[] sendCounts,
            int[] sendDispls,
            Datatype sendType,
            @Nullable Object recv,
            long recvAt,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return CallStyle.started(
                    request,
                    Collectives.allToAllv(
                            core.collectiveState(),
                            send,
                            sendAt,
                            sendCounts,
                            sendDispls,
                            Datatype.use(sendType),
                            recv,
                            recvAt,
                            recvCounts,
                            recvDispls,
                            Datatype.use(recvType),
                            request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    @DontInline
    static Request allToAllw(
            Comm comm,
            CallStyle style,
            @Nullable Object send,
            int[] sendCounts,
            int[] sendDispls,
            Datatype[] sendTypes,
            @Nullable Object recv,
            int[] recvCounts,
            int[] recvDispls,
            Datatype[] recvTypes) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return CallStyle.started(
                    request,
                    Collectives.allToAllw(
                            core.collectiveState(),
                            send,
                            sendCounts,
                            sendDispls,
                            Datatype.use(sendTypes),
                            recv,
                            recvCounts,
                            recvDispls,
                            Datatype.use(recvTypes),
                            request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    @DontInline
    static Request neighborAllGather(
            Comm comm,
            CallStyle style,
            @Nullable Object send,
            long sendAt,
            long sendCount,
            Datatype sendType,
            @Nullable Object recv,
            long recvAt,
            long recvCount,
            Datatype recvType) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return CallStyle.started(
                    request,
                    NeighbourCollectives.allGather(
                            core.collectiveState(),
                            send,
                            sendAt,
                            sendCount,
                            Datatype.use(sendType),
                            recv,
                            recvAt,
                            recvCount,
                            Datatype.use(recvType),
                            request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    @DontInline
    static Request neighborAllGatherv(
            Comm comm,
            CallStyle style,
            @Nullable Object send,
            long sendAt,
            long sendCount,
            Datatype sendType,
            @Nullable Object recv,
            long recvAt,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return CallStyle.started(
                    request,
                    NeighbourCollectives.allGatherv(
                            core.collectiveState(),
                            send,
                            sendAt,
                            sendCount,
                            Datatype.use(sendType),
                            recv,
                            recvAt,
                            recvCounts,
                            recvDispls,
                            Datatype.use(recvType),
                            request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    @DontInline
    static Request neighborAllToAll(
            Comm comm,
            CallStyle style,
            @Nullable Object send,
            long sendAt,
            long sendCount,
            Datatype sendType,
            @Nullable Object recv,
            long recvAt,
            long recvCount,
            Datatype recvType) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return CallStyle.started(
                    request,
                    NeighbourCollectives.allToAll(
                            core.collectiveState(),
                            send,
                            sendAt,
                            sendCount,
                            Datatype.use(sendType),
                            recv,
                            recvAt,
                            recvCount,
                            Datatype.use(recvType),
                            request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    @DontInline
    static Request neighborAllToAllv(
            Comm comm,
            CallStyle style,
            @Nullable Object send,
            long sendAt,
            int[] sendCounts,
            int[] sendDispls,
            Datatype sendType,
            @Nullable Object recv,
            long recvAt,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return CallStyle.started(
                    request,
                    NeighbourCollectives.allToAllv(
                            core.collectiveState(),
                            send,
                            sendAt,
                            sendCounts,
                            sendDispls,
                            Datatype.use(sendType),
                            recv,
                            recvAt,
                            recvCounts,
                            recvDispls,
                            Datatype.use(recvType),
                            request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    @DontInline
    static Request reduce(
            Comm comm,
            CallStyle style,
            @Nullable Object send,
            long sendAt,
            @Nullable Object recv,
            long recvAt,
            long count,
            Datatype type,
            Op op,
            int root) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return CallStyle.started(
                    request,
                    Reductions.reduce(
                            core.collectiveState(),
                            send,
                            sendAt,
                            recv,
                            recvAt,
                            count,
                            Op.use(op, type),
                            root,
                            request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    @DontInline
    static Request allReduce(
            Comm comm,
            CallStyle style,
            @Nullable Object send,
            long sendAt,
            @Nullable Object recv,
            long recvAt,
            long count,
            Datatype type,
            Op op) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return CallStyle.started(
                    request,
                    Reductions.allReduce(
                            core.collectiveState(), send, sendAt, recv, recvAt, count, Op.use(op, type), request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    @DontInline
    static Request scan(
            Comm comm,
            CallStyle style,
            @Nullable Object send,
            long sendAt,
            @Nullable Object recv,
            long recvAt,
            long count,
            Datatype type,
            Op op) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return CallStyle.started(
                    request,
                    Reductions.scan(
                            core.collectiveState(), send, sendAt, recv, recvAt, count, Op.use(op, type), request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    @DontInline
    static Request exScan(
            Comm comm,
            CallStyle style,
            @Nullable Object send,
            long sendAt,
            @Nullable Object recv,
            long recvAt,
            long count,
            Datatype type,
            Op op) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return CallStyle.started(
                    request,
                    Reductions.exScan(
                            core.collectiveState(), send, sendAt, recv, recvAt, count, Op.use(op, type), request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    @DontInline
    static Request reduceScatterBlock(
            Comm comm,
            CallStyle style,
            @Nullable Object send,
            long sendAt,
            @Nullable Object recv,
            long recvAt,
            long count,
            Datatype type,
            Op op) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return CallStyle.started(
                    request,
                    Reductions.reduceScatterBlock(
                            core.collectiveState(), send, sendAt, recv, recvAt, count, Op.use(op, type), request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    @DontInline
    static Request reduceScatter(
            Comm comm,
            CallStyle style,
            @Nullable Object send,
            long sendAt,
            @Nullable Object recv,
            long recvAt,
            int[] counts,
            Datatype type,
            Op op) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return CallStyle.started(
                    request,
                    Reductions.reduceScatter(
                            core.collectiveState(), send, sendAt, recv, recvAt, counts, Op.use(op, type), request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }
}
