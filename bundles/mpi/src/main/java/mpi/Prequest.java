package mpi;

import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.message.Messenger;
import org.batonmpi.mpi.message.SendMode;
import org.jspecify.annotations.Nullable;

/** A send or a receive that can be started again and again. Completing it makes it inactive, not null. */
public final class Prequest extends Request {
    private final Communicator communicator;
    private final @Nullable Object buffer;
    private final long offset;
    private final long count;
    private final Type type;
    private final int rank;
    private final int tag;

    /** Null for a receive. */
    private final @Nullable SendMode mode;

    private boolean freed;

    private Prequest(
            Communicator communicator,
            @Nullable Object buffer,
            long offset,
            long count,
            Datatype type,
            int rank,
            int tag,
            @Nullable SendMode mode) {
        super(communicator.errors());
        this.communicator = communicator;
        this.buffer = buffer;
        this.offset = offset;
        this.count = count;
        this.type = Datatype.use(type);
        this.rank = rank;
        this.tag = tag;
        this.mode = mode;
        setActive(false);
        if (mode == null) {
            expect(this.type);
        }
        Buffers.open(buffer, offset, 0, count, this.type, mode == null || this.type.isObject(), false);
    }

    static Prequest sending(
            Communicator communicator,
            @Nullable Object buffer,
            long offset,
            long count,
            Datatype type,
            int dest,
            int tag,
            SendMode mode) {
        communicator.messenger().checkDestination(dest, tag);
        return new Prequest(communicator, buffer, offset, count, type, dest, tag, mode);
    }

    static Prequest receiving(
            Communicator communicator,
            @Nullable Object buffer,
            long offset,
            long count,
            Datatype type,
            int source,
            int tag) {
        communicator.messenger().checkSource(source, tag);
        return new Prequest(communicator, buffer, offset, count, type, source, tag, null);
    }

    /**
     * Starts the send or the receive. A send takes what the buffer holds now. The buffer belongs to Baton until the
     * request is complete, after which it can be started again.
     *
     * @throws MPIException {@code ERR_REQUEST} if the request is still active or has been freed; and otherwise as the
     *     nonblocking form of its operation does
     */
    public void start() {
        start(true);
    }

    /**
     * Starts each request in turn.
     *
     * @param requests the requests, which must all be inactive
     * @throws MPIException as {@link #start} does; the requests before the one that failed have been started
     */
    public static void startAll(Prequest[] requests) {
        startEach(requests, true);
    }

    /** The mpiJava form of {@link #start}. */
    public void Start() {
        start(false);
    }

    /** The mpiJava form of {@link #startAll}. */
    public static void Startall(Prequest[] requests) {
        startEach(requests, false);
    }

    private static void startEach(Prequest[] requests, boolean obeys) {
        try {
            for (Prequest request : requests) {
                request.start(obeys);
            }
        } catch (Error e) {
            throw Comm.cutShort(e);
        }
    }

    private void start(boolean obeys) {
        try {
            if (freed || isActive()) {
                throw new MPIException(
                        ErrorClass.REQUEST, freed ? "the request has been freed" : "the request is still active");
            }
            Messenger messenger = communicator.messenger();
            if (mode == null) {
                finishWith(messenger.startReceive(this, buffer, offset, count, type, rank, tag));
            } else if (mode == SendMode.STANDARD) {
                messenger.startSend(this, buffer, offset, count, type, rank, tag);
            } else {
                messenger.startSend(this, buffer, offset, count, type, rank, tag, mode, false);
            }
            setActive(true);
        } catch (RuntimeException e) {
            throw fail(e, obeys);
        }
    }

    @Override
    public void free() {
        freed = true;
        super.free();
    }

    /** Tells whether it has been freed. */
    @Override
    public boolean isNull() {
        return freed;
    }
}
