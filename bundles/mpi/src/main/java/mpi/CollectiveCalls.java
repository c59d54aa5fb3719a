package mpi;

import org.batonmpi.mpi.collective.Collectives;
import org.batonmpi.mpi.collective.Neighbours;
import org.batonmpi.mpi.collective.Reductions;
import org.batonmpi.mpi.comm.Communicator;
import org.jspecify.annotations.Nullable;

/** The one way into each collective, which all its overloads in both dialects share. */
final class CollectiveCalls {
    private CollectiveCalls() {}

    static Request barrier(Comm comm, Style style) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return Style.started(request, Collectives.barrier(core.team(), request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    static Request bcast(
            Comm comm, Style style, @Nullable Object buf, long at, long count, @Nullable Datatype type, int root) {
        try {
            Communicator core = comm.core();
            Request request = style.request(core);
            return Style.started(
                    request, Collectives.bcast(core.team(), buf, at, count, Datatype.orNull(type), root, request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    static Request gather(
            Comm comm,
            Style style,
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
            return Style.started(
                    request,
                    Collectives.gather(
                            core.team(),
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

    static Request gatherv(
            Comm comm,
            Style style,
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
            return Style.started(
                    request,
                    Collectives.gatherv(
                            core.team(),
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

    static Request scatter(
            Comm comm,
            Style style,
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
            return Style.started(
                    request,
                    Collectives.scatter(
                            core.team(),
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

    static Request scatterv(
            Comm comm,
            Style style,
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
            return Style.started(
                    request,
                    Collectives.scatterv(
                            core.team(),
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

    static Request allGather(
            Comm comm,
            Style style,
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
            return Style.started(
                    request,
                    Collectives.allGather(
                            core.team(),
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

    static Request allGatherv(
            Comm comm,
            Style style,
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
            return Style.started(
                    request,
                    Collectives.allGatherv(
                            core.team(),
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

    static Request allToAll(
            Comm comm,
            Style style,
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
            return Style.started(
                    request,
                    Collectives.allToAll(
                            core.team(),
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

    static Request allToAllv(
            Comm comm,
            Style style,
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
            return Style.started(
                    request,
                    Collectives.allToAllv(
                            core.team(),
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

    static Request allToAllw(
            Comm comm,
            Style style,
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
            return Style.started(
                    request,
                    Collectives.allToAllw(
                            core.team(),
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

    static Request neighborAllGather(
            Comm comm,
            Style style,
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
            return Style.started(
                    request,
                    Neighbours.allGather(
                            core.team(),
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

    static Request neighborAllGatherv(
            Comm comm,
            Style style,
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
            return Style.started(
                    request,
                    Neighbours.allGatherv(
                            core.team(),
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

    static Request neighborAllToAll(
            Comm comm,
            Style style,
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
            return Style.started(
                    request,
                    Neighbours.allToAll(
                            core.team(),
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

    static Request neighborAllToAllv(
            Comm comm,
            Style style,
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
            return Style.started(
                    request,
                    Neighbours.allToAllv(
                            core.team(),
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

    static Request reduce(
            Comm comm,
            Style style,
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
            return Style.started(
                    request,
                    Reductions.reduce(core.team(), send, sendAt, recv, recvAt, count, Op.use(op, type), root, request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    static Request allReduce(
            Comm comm,
            Style style,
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
            return Style.started(
                    request,
                    Reductions.allReduce(core.team(), send, sendAt, recv, recvAt, count, Op.use(op, type), request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    static Request scan(
            Comm comm,
            Style style,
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
            return Style.started(
                    request,
                    Reductions.scan(core.team(), send, sendAt, recv, recvAt, count, Op.use(op, type), request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    static Request exScan(
            Comm comm,
            Style style,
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
            return Style.started(
                    request,
                    Reductions.exScan(core.team(), send, sendAt, recv, recvAt, count, Op.use(op, type), request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    static Request reduceScatterBlock(
            Comm comm,
            Style style,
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
            return Style.started(
                    request,
                    Reductions.reduceScatterBlock(
                            core.team(), send, sendAt, recv, recvAt, count, Op.use(op, type), request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }

    static Request reduceScatter(
            Comm comm,
            Style style,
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
            return Style.started(
                    request,
                    Reductions.reduceScatter(
                            core.team(), send, sendAt, recv, recvAt, counts, Op.use(op, type), request));
        } catch (RuntimeException | Error e) {
            throw style.fail(comm, e);
        }
    }
}
