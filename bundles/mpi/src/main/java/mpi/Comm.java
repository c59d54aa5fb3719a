package mpi;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.collective.CollectiveKind;
import org.batonmpi.mpi.collective.Collectives;
import org.batonmpi.mpi.collective.Reductions;
import org.batonmpi.mpi.comm.Attributes;
import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.comm.CommunicatorFactory;
import org.batonmpi.mpi.comm.CommunicatorRegistry;
import org.batonmpi.mpi.comm.Duplication;
import org.batonmpi.mpi.comm.FrameMessenger;
import org.batonmpi.mpi.comm.Groups;
import org.batonmpi.mpi.comm.Recovery;
import org.batonmpi.mpi.data.Packing;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.Checks;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.message.SendMode;
import org.batonmpi.mpi.service.CommAccess;
import org.batonmpi.mpi.session.Lifecycle;
import org.batonmpi.mpi.session.OpenSession;
import org.batonmpi.mpi.session.ProcessEnvironment;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.mpi.topology.Topology;
import org.jspecify.annotations.Nullable;

/**
 * A group of processes with a space of messages of its own. Tags run from 0 to {@link Integer#MAX_VALUE}. Every member
 * must make the collective calls, which include those that make communicators, in the same order.
 *
 * <p>The methods whose names begin with a capital are the mpiJava dialect's. Their offsets count elements.
 *
 * <p>The {@linkplain mpi package} defines buffers, items, collective calls and the errors that many calls share.
 */
public class Comm implements Freeable, Cloneable {
    /** Makes {@link Intracomm#splitType} group the ranks of each host. */
    public static final int TYPE_SHARED = 0;

    /** Null in a null communicator, and until the first use of a predefined one or of the result of iDup. */
    private @Nullable Communicator core;

    private volatile @Nullable Duplication pendingDup;
    private @Nullable Request request;

    static {
        CommAccess.install(new CommAccess() {
            @Override
            protected Communicator coreOf(Comm comm) {
                return comm.core();
            }
        });
    }

    Comm(@Nullable Communicator core) {
        this.core = core;
    }

    /** Returns a null communicator of this class. */
    Comm blank() {
        return new Comm(null);
    }

    final Communicator core() {
        Communicator known = core;
        return known != null && !known.hasEnded() ? known : resolve();
    }

    private Communicator resolve() {
        CommunicatorRegistry registry = Lifecycle.current().registry();
        Duplication duplicate = pendingDup;
        if (this == MPI.COMM_WORLD || this == MPI.COMM_SELF) {
            core = this == MPI.COMM_WORLD ? registry.world() : registry.self();
        } else if (duplicate != null) {
            core = duplicate.result();
            pendingDup = null;
        }
        Communicator found = core;
        if (found == null || found.hasEnded()) {
            throw new MPIException(
                    ErrorClass.COMM, "the communicator is null, has been freed, or is of an earlier session");
        }
        return found;
    }

    /** Obeys the error handler: ends the job, or returns the exception to throw. */
    @DontInline
    final MPIException raise(RuntimeException failure) {
        Communicator known = core;
        return known != null && !known.hasEnded() ? known.errors().raise(failure) : MPI.raise(failure);
    }

    /**
     * Fails this rank, because an error has cut short a call that can be neither finished nor made again. Returns the
     * error, for the caller to throw. It allocates nothing.
     */
    @DontInline
    static Error cutShort(Error error) {
        OpenSession session = Lifecycle.currentOrNull();
        if (session != null) {
            session.device().fail(error);
        }
        return error;
    }

    static CommunicatorRegistry registry() {
        return Lifecycle.current().registry();
    }

    final CommunicatorFactory factory() {
        return new CommunicatorFactory(registry(), core());
    }

    /**
     * Returns the number of ranks. For an intercommunicator, it counts the local group.
     *
     * @return the number of ranks, from 1 up
     * @throws MPIException {@code ERR_COMM} if the communicator is null or has been freed
     */
    public final int getSize() {
        try {
            return core().size();
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Returns this process's rank in the communicator.
     *
     * @return a number from 0 to {@code getSize() - 1}
     * @throws MPIException {@code ERR_COMM} if the communicator is null or has been freed
     */
    public final int getRank() {
        try {
            return core().rank();
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns the group; of an intercommunicator, the local one. */
    public final Group getGroup() {
        try {
            return Group();
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Tells whether it is an intercommunicator. */
    public final boolean isInter() {
        try {
            return core().isInter();
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Tells whether it has been freed, or stands for no communicator. */
    public final boolean isNull() {
        Communicator known = core;
        return (known == null || known.hasEnded())
                && pendingDup == null
                && this != MPI.COMM_WORLD
                && this != MPI.COMM_SELF;
    }

    /**
     * Compares two communicators, without communicating.
     *
     * @param comm1 one communicator
     * @param comm2 the other
     * @return {@code MPI.IDENT} if they are the same communicator, {@code CONGRUENT} if they have the same members in
     *     the same order, {@code SIMILAR} if only the order differs, and otherwise {@code UNEQUAL}
     * @throws MPIException {@code ERR_COMM} if either is null or has been freed
     */
    public static int compare(Comm comm1, Comm comm2) {
        try {
            return Compare(comm1, comm2);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /**
     * Makes a communicator with the same groups, topology, attributes and error handler, whose messages never mix with
     * this one's. The call is collective.
     *
     * @return the new communicator
     * @throws MPIException one of the <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public Comm dup() {
        try {
            return duplicate(CollectiveKind.DUP);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Does {@link #dup}, but always throws on failure. */
    @Override
    public Comm clone() {
        try {
            return duplicate(CollectiveKind.DUP);
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** Duplicates it, as a step of the given call. */
    final Comm duplicate(CollectiveKind call) {
        Comm copy = blank();
        copy.core = core().within(call, () -> Duplication.of(registry(), core()));
        return copy;
    }

    /** Starts {@link #dup}. The result may be used when its {@link #getRequest} is complete. */
    public Comm iDup() {
        try {
            Comm copy = blank();
            Request whole = new Request(core().errors());
            Duplication duplicate = core().within(CollectiveKind.DUP, () -> new Duplication(registry(), core(), whole));
            copy.request = whole;
            copy.pendingDup = duplicate;
            whole.afterwards(duplicate::result);
            return copy;
        } catch (RuntimeException e) {
            throw raise(e);
        } catch (Error e) {
            throw cutShort(e);
        }
    }

    /** Does {@link #dup}, and gives the result these hints. */
    public Comm dupWithInfo(@Nullable Info info) {
        try {
            Map<String, String> hints = Info.entries(info);
            Comm copy = duplicate(CollectiveKind.DUP);
            copy.core().setHints(hints);
            return copy;
        } catch (RuntimeException e) {
            throw raise(e);
        } catch (Error e) {
            throw cutShort(e);
        }
    }

    /** Returns the request of the {@link #iDup} that made this communicator, or null. */
    public final @Nullable Request getRequest() {
        return request;
    }

    /**
     * Frees the communicator, which becomes null. The call does not wait for other ranks, and operations that are under
     * way still finish.
     *
     * @throws MPIException {@code ERR_COMM} if it is null already, or is {@code COMM_WORLD} or {@code COMM_SELF}
     */
    @Override
    public final void free() {
        try {
            Free();
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Waits for all members, and then frees the communicator. The connections to other jobs close when no communicator
     * needs them. The call is collective.
     *
     * @throws MPIException one of the <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void disconnect() {
        try {
            core().within(CollectiveKind.DISCONNECT, () -> Collectives.barrier(core().collectiveState(), null));
            Free();
        } catch (RuntimeException e) {
            throw raise(e);
        } catch (Error e) {
            throw cutShort(e);
        }
    }

    /**
     * Joins two disjoint groups in an intercommunicator. The call is collective over both groups. Each group has a
     * leader, and the two leaders talk to each other through this communicator.
     *
     * @param localComm an intracommunicator of this process's group
     * @param localLeader the rank of this group's leader in {@code localComm}
     * @param remoteLeader the rank of the other leader in this communicator
     * @param tag a number from 0 up that tells apart calls made at the same time
     * @return the intercommunicator
     * @throws MPIException {@code ERR_COMM} if {@code localComm} is an intercommunicator; {@code ERR_ROOT} for a bad
     *     local leader; {@code ERR_RANK} for a bad remote leader; {@code ERR_TAG} for a negative tag; {@code ERR_GROUP}
     *     if the groups overlap
     */
    public final Intercomm createIntercomm(Comm localComm, int localLeader, int remoteLeader, int tag) {
        try {
            return Create_intercomm(localComm, localLeader, remoteLeader, tag);
        } catch (RuntimeException e) {
            throw localComm.raise(e);
        }
    }

    /** Adds hints. Baton keeps them and acts on none. */
    public final void setInfo(Info info) {
        try {
            Map<String, String> hints = new LinkedHashMap<>(core().hints());
            hints.putAll(Info.entries(info));
            core().setHints(hints);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns a copy of the hints. */
    public final Info getInfo() {
        try {
            return new Info(core().hints());
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Names it, in this process only. */
    public final void setName(String name) {
        try {
            core().setName(Checks.given("the name", name));
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns its name, which is empty until set. */
    public final String getName() {
        try {
            return core().name();
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns {@code MPI.CART}, {@code MPI.GRAPH}, {@code MPI.DIST_GRAPH} or {@code MPI.UNDEFINED}. */
    public final int getTopology() {
        try {
            return Topo_test();
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns a new key for attributes. */
    public static int createKeyval() {
        return Attributes.createKey();
    }

    /** Gives a key back. */
    public static void freeKeyval(int keyval) {
        try {
            Attributes.freeKey(keyval);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /**
     * Stores a serialised copy of a value on the communicator, in this process only. Duplicates inherit it.
     *
     * @param keyval a key from {@link #createKeyval}
     * @param value the value
     * @throws MPIException {@code ERR_KEYVAL} if the key did not come from {@code createKeyval} or has been freed;
     *     {@code ERR_ARG} if the value is not serialisable
     */
    public final void setAttr(int keyval, @Nullable Object value) {
        try {
            Attr_put(keyval, value);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Returns a copy of an attribute. The predefined ones, such as {@code MPI.TAG_UB}, are {@code Integer}s.
     *
     * @param keyval a key from {@link #createKeyval}, or a predefined one
     * @return the value, or null if none is stored
     * @throws MPIException {@code ERR_KEYVAL} if the key did not come from {@code createKeyval} or has been freed
     */
    public final @Nullable Object getAttr(int keyval) {
        try {
            return Attr_get(keyval);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Removes an attribute. */
    public final void deleteAttr(int keyval) {
        try {
            Attr_delete(keyval);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Ends the whole job. The call is not collective. In an OSGi container or a {@code Session} it asks the launcher to
     * end the job, and throws instead of ending this process.
     *
     * @param errorcode the job's exit status, of which the system keeps the low eight bits
     */
    public final void abort(int errorcode) {
        Lifecycle.current().termination().abort(errorcode);
    }

    /**
     * Sets what an error does, on this communicator and on those that are later made from it. It affects this process
     * only.
     *
     * @param errhandler {@code MPI.ERRORS_RETURN} to throw, or {@code ERRORS_ARE_FATAL} or {@code ERRORS_ABORT} to end
     *     the job
     * @throws MPIException {@code ERR_ARG} if the handler is null
     */
    public final void setErrhandler(Errhandler errhandler) {
        try {
            Errhandler_set(errhandler);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns what errors do. */
    public final Errhandler getErrhandler() {
        try {
            return Errorhandler_get();
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Acts as on an error of this class, except that under {@code MPI.ERRORS_RETURN} it just returns. */
    public void callErrhandler(int errorCode) {
        if (getErrhandler() != MPI.ERRORS_RETURN) {
            throw raise(new MPIException(errorCode, "the program called the error handler with code " + errorCode));
        }
    }

    /**
     * Makes every operation on it, pending or later and at every member, fail with {@code MPI.ERR_REVOKED}, so that all
     * come out to recover. Not collective. {@link Intracomm#agree} and {@link Intracomm#shrink} still work.
     */
    public final void revoke() {
        try {
            registry().revoke(core());
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Tells whether this process knows it to be revoked. */
    public final boolean isRevoked() {
        try {
            return core().pointToPoint().failure() != null;
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns the members that this process knows to be dead; of an intercommunicator, the remote ones. */
    public final Group getFailed() {
        try {
            return new Group(Recovery.failed(core()));
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Lets any-source receives wait again. They fail with {@code MPI.ERR_PROC_FAILED} from each death until this call. */
    public final void ackFailed() {
        try {
            core().messenger().acknowledgeFailures();
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Sends a message in standard mode. The buffer belongs to Baton until the call returns, which does not mean that
     * the message has been received.
     *
     * <p>A message of up to 128 KiB does not wait for a matching receive, as long as the receiver has memory left for
     * early messages. A larger one waits.
     *
     * @param buf the buffer to send from
     * @param count the number of items
     * @param type the datatype of one item
     * @param dest the receiver's rank, or {@code MPI.PROC_NULL} to send nothing
     * @param tag a number from 0 up, by which a receive can select the message
     * @throws MPIException {@code ERR_RANK} or {@code ERR_TAG} for a rank or a tag that is out of range; or one of the
     *     <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of the
     *     <a href="package-summary.html#peer-errors">errors that another rank causes</a>
     */
    public final void send(@Nullable Object buf, int count, Datatype type, int dest, int tag) {
        try {
            core().messenger().send(buf, 0, count, Datatype.use(type), dest, tag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Does {@link #send(Object, int, Datatype, int, int)} with a count that may exceed an int. */
    public final void send(@Nullable Object buf, long count, Datatype type, int dest, int tag) {
        try {
            core().messenger().send(buf, 0, count, Datatype.use(type), dest, tag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Starts {@link #send(Object, int, Datatype, int, int)} and returns at once. The program must not change the buffer
     * until the request is complete.
     *
     * @param buf the buffer to send from
     * @param count the number of items
     * @param type the datatype of one item
     * @param dest the receiver's rank, or {@code MPI.PROC_NULL} to send nothing
     * @param tag a number from 0 up, by which a receive can select the message
     * @return the request, whose completing call reports a failure of the transfer
     * @throws MPIException {@code ERR_RANK} or {@code ERR_TAG} for a rank or a tag that is out of range;
     *     {@code ERR_REVOKED}; or one of the <a href="package-summary.html#buffer-errors">errors of a buffer</a>
     */
    public final Request iSend(@Nullable Object buf, long count, Datatype type, int dest, int tag) {
        try {
            return startSend(buf, 0, count, type, dest, tag, SendMode.STANDARD, false);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Does {@link #iSend(Object, long, Datatype, int, int)} with Open MPI's exact signature, which takes only NIO
     * buffers.
     */
    public final Request iSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) {
        try {
            return startSend(buf, 0, count, type, dest, tag, SendMode.STANDARD, false);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Prepares a standard send that can be started many times. The arguments are those of
     * {@link #send(Object, int, Datatype, int, int)}, and are checked now. Each start sends what the buffer holds at
     * that moment, and the buffer belongs to Baton from each start until the request is complete.
     *
     * @return an inactive request
     */
    public final Prequest sendInit(@Nullable Object buf, long count, Datatype type, int dest, int tag) {
        try {
            return Prequest.sending(core(), buf, 0, count, type, dest, tag, SendMode.STANDARD);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Does {@link #sendInit(Object, long, Datatype, int, int)} with Open MPI's exact signature, which takes only NIO
     * buffers.
     */
    public final Prequest sendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) {
        try {
            return Prequest.sending(core(), buf, 0, count, type, dest, tag, SendMode.STANDARD);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Sends a copy of a message, without waiting for a receive. The copy counts against the buffer given to
     * {@link MPI#attachBuffer} until it has left. If it does not fit there and is at most 128 KiB long, it goes as a
     * standard send. The program may change its buffer once the call has returned.
     *
     * @param buf the buffer to send from
     * @param count the number of items
     * @param type the datatype of one item
     * @param dest the receiver's rank, or {@code MPI.PROC_NULL} to send nothing
     * @param tag a number from 0 up, by which a receive can select the message
     * @throws MPIException {@code ERR_BUFFER} if a larger message does not fit in the attached buffer; {@code ERR_RANK}
     *     or {@code ERR_TAG} for a rank or a tag that is out of range; or one of the
     *     <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of the
     *     <a href="package-summary.html#peer-errors">errors that another rank causes</a>
     */
    public final void bSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) {
        try {
            sendAndWait(buf, 0, count, type, dest, tag, SendMode.BUFFERED);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Does {@link #bSend(Object, int, Datatype, int, int)} with a count that may exceed an int. */
    public final void bSend(@Nullable Object buf, long count, Datatype type, int dest, int tag) {
        try {
            sendAndWait(buf, 0, count, type, dest, tag, SendMode.BUFFERED);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Starts {@link #bSend(Object, int, Datatype, int, int)} and returns at once. The buffer belongs to Baton until the
     * request is complete.
     */
    public final Request ibSend(@Nullable Object buf, long count, Datatype type, int dest, int tag) {
        try {
            return startSend(buf, 0, count, type, dest, tag, SendMode.BUFFERED, false);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Does {@link #ibSend(Object, long, Datatype, int, int)} with Open MPI's exact signature, which takes only NIO
     * buffers.
     */
    public final Request ibSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) {
        try {
            return startSend(buf, 0, count, type, dest, tag, SendMode.BUFFERED, false);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns an inactive request that does {@link #bSend(Object, int, Datatype, int, int)} each time it is started. */
    public final Prequest bSendInit(@Nullable Object buf, long count, Datatype type, int dest, int tag) {
        try {
            return Prequest.sending(core(), buf, 0, count, type, dest, tag, SendMode.BUFFERED);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Does {@link #bSendInit(Object, long, Datatype, int, int)} with Open MPI's exact signature, which takes only NIO
     * buffers.
     */
    public final Prequest bSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) {
        try {
            return Prequest.sending(core(), buf, 0, count, type, dest, tag, SendMode.BUFFERED);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Sends a message, and returns only when a receive has matched it. The buffer belongs to Baton until the call
     * returns.
     *
     * @param buf the buffer to send from
     * @param count the number of items
     * @param type the datatype of one item
     * @param dest the receiver's rank, or {@code MPI.PROC_NULL} to send nothing
     * @param tag a number from 0 up, by which a receive can select the message
     * @throws MPIException {@code ERR_RANK} or {@code ERR_TAG} for a rank or a tag that is out of range; or one of the
     *     <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of the
     *     <a href="package-summary.html#peer-errors">errors that another rank causes</a>
     */
    public final void sSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) {
        try {
            sendAndWait(buf, 0, count, type, dest, tag, SendMode.SYNCHRONOUS);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Does {@link #sSend(Object, int, Datatype, int, int)} with a count that may exceed an int. */
    public final void sSend(@Nullable Object buf, long count, Datatype type, int dest, int tag) {
        try {
            sendAndWait(buf, 0, count, type, dest, tag, SendMode.SYNCHRONOUS);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Starts {@link #sSend(Object, int, Datatype, int, int)} and returns at once. The buffer belongs to Baton until the
     * request is complete.
     */
    public final Request isSend(@Nullable Object buf, long count, Datatype type, int dest, int tag) {
        try {
            return startSend(buf, 0, count, type, dest, tag, SendMode.SYNCHRONOUS, false);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Does {@link #isSend(Object, long, Datatype, int, int)} with Open MPI's exact signature, which takes only NIO
     * buffers.
     */
    public final Request isSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) {
        try {
            return startSend(buf, 0, count, type, dest, tag, SendMode.SYNCHRONOUS, false);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns an inactive request that does {@link #sSend(Object, int, Datatype, int, int)} each time it is started. */
    public final Prequest sSendInit(@Nullable Object buf, long count, Datatype type, int dest, int tag) {
        try {
            return Prequest.sending(core(), buf, 0, count, type, dest, tag, SendMode.SYNCHRONOUS);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Does {@link #sSendInit(Object, long, Datatype, int, int)} with Open MPI's exact signature, which takes only NIO
     * buffers.
     */
    public final Prequest sSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) {
        try {
            return Prequest.sending(core(), buf, 0, count, type, dest, tag, SendMode.SYNCHRONOUS);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Sends to a receive that the program knows to be posted. Baton treats it exactly as
     * {@link #send(Object, int, Datatype, int, int)}.
     */
    public final void rSend(@Nullable Object buf, int count, Datatype type, int dest, int tag) {
        try {
            core().messenger().send(buf, 0, count, Datatype.use(type), dest, tag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Does {@link #rSend(Object, int, Datatype, int, int)} with a count that may exceed an int. */
    public final void rSend(@Nullable Object buf, long count, Datatype type, int dest, int tag) {
        try {
            core().messenger().send(buf, 0, count, Datatype.use(type), dest, tag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Starts {@link #rSend(Object, int, Datatype, int, int)} and returns at once. The buffer belongs to Baton until the
     * request is complete.
     */
    public final Request irSend(@Nullable Object buf, long count, Datatype type, int dest, int tag) {
        try {
            return startSend(buf, 0, count, type, dest, tag, SendMode.STANDARD, false);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Does {@link #irSend(Object, long, Datatype, int, int)} with Open MPI's exact signature, which takes only NIO
     * buffers.
     */
    public final Request irSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) {
        try {
            return startSend(buf, 0, count, type, dest, tag, SendMode.STANDARD, false);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns an inactive request that does {@link #rSend(Object, int, Datatype, int, int)} each time it is started. */
    public final Prequest rSendInit(@Nullable Object buf, long count, Datatype type, int dest, int tag) {
        try {
            return Prequest.sending(core(), buf, 0, count, type, dest, tag, SendMode.STANDARD);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Does {@link #rSendInit(Object, long, Datatype, int, int)} with Open MPI's exact signature, which takes only NIO
     * buffers.
     */
    public final Prequest rSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) {
        try {
            return Prequest.sending(core(), buf, 0, count, type, dest, tag, SendMode.STANDARD);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Waits for a message and receives it. Of the matching messages from one sender, it takes the one that was sent
     * first. The buffer belongs to Baton until the call returns, and nothing past the end of the message is touched.
     *
     * @param buf the buffer to receive into
     * @param count the most items that the message may have
     * @param type the datatype of one item
     * @param source the sender's rank, {@code MPI.ANY_SOURCE}, or {@code MPI.PROC_NULL} to receive nothing
     * @param tag the tag to match, or {@code MPI.ANY_TAG}
     * @return the message's source, tag and size
     * @throws MPIException {@code ERR_TRUNCATE} if the message is longer than {@code count} items; {@code ERR_TYPE} if
     *     it was sent as another type; {@code ERR_RANK} or {@code ERR_TAG} for a rank or a tag that is out of range; or
     *     one of the <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of the
     *     <a href="package-summary.html#peer-errors">errors that another rank causes</a>
     */
    public final Status recv(@Nullable Object buf, int count, Datatype type, int source, int tag) {
        try {
            return receive(buf, 0, count, type, source, tag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Does {@link #recv(Object, int, Datatype, int, int)} with a count that may exceed an int. */
    public final Status recv(@Nullable Object buf, long count, Datatype type, int source, int tag) {
        try {
            return receive(buf, 0, count, type, source, tag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Starts {@link #recv(Object, int, Datatype, int, int)} and returns at once. The program must neither read nor
     * change the buffer until the request is complete.
     *
     * @param buf the buffer to receive into
     * @param count the most items that the message may have
     * @param type the datatype of one item
     * @param source the sender's rank, {@code MPI.ANY_SOURCE}, or {@code MPI.PROC_NULL} to receive nothing
     * @param tag the tag to match, or {@code MPI.ANY_TAG}
     * @return the request, whose completing call gives the status or reports a failure such as {@code ERR_TRUNCATE}
     * @throws MPIException {@code ERR_RANK} or {@code ERR_TAG} for a rank or a tag that is out of range;
     *     {@code ERR_REVOKED}; or one of the <a href="package-summary.html#buffer-errors">errors of a buffer</a>
     */
    public final Request iRecv(@Nullable Object buf, long count, Datatype type, int source, int tag) {
        try {
            return startReceive(buf, 0, count, type, source, tag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Does {@link #iRecv(Object, long, Datatype, int, int)} with Open MPI's exact signature, which takes only NIO
     * buffers.
     */
    public final Request iRecv(@Nullable Buffer buf, int count, Datatype type, int source, int tag) {
        try {
            return startReceive(buf, 0, count, type, source, tag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Prepares a receive that can be started many times. The arguments are those of
     * {@link #recv(Object, int, Datatype, int, int)}, and are checked now. The buffer belongs to Baton from each start
     * until the request is complete.
     *
     * @return an inactive request
     */
    public final Prequest recvInit(@Nullable Object buf, long count, Datatype type, int source, int tag) {
        try {
            return Prequest.receiving(core(), buf, 0, count, type, source, tag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Does {@link #recvInit(Object, long, Datatype, int, int)} with Open MPI's exact signature, which takes only NIO
     * buffers.
     */
    public final Prequest recvInit(@Nullable Buffer buf, int count, Datatype type, int source, int tag) {
        try {
            return Prequest.receiving(core(), buf, 0, count, type, source, tag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Sends one message and receives another at the same time, so that ranks in a ring cannot deadlock. Both buffers
     * belong to Baton until the call returns.
     *
     * @param sendbuf the buffer to send from
     * @param sendcount the number of items that this rank sends
     * @param sendtype the datatype of one item that is sent
     * @param dest the receiver's rank, or {@code MPI.PROC_NULL} to send nothing
     * @param sendtag the tag of the message that is sent, from 0 up
     * @param recvbuf the buffer to receive into
     * @param recvcount the most items that the received message may have
     * @param recvtype the datatype of one item that is received
     * @param source the sender's rank, {@code MPI.ANY_SOURCE}, or {@code MPI.PROC_NULL} to receive nothing
     * @param recvtag the tag of the message to receive, or {@code MPI.ANY_TAG}
     * @return the received message's source, tag and size
     * @throws MPIException as {@link #send(Object, int, Datatype, int, int)} and
     *     {@link #recv(Object, int, Datatype, int, int)} do
     */
    public final Status sendRecv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            int dest,
            int sendtag,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype,
            int source,
            int recvtag) {
        try {
            return exchange(
                    sendbuf, 0, sendcount, sendtype, dest, sendtag, recvbuf, 0, recvcount, recvtype, source, recvtag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Does {@link #sendRecv(Object, int, Datatype, int, int, Object, int, Datatype, int, int)} with a count that may exceed an int. */
    public final Status sendRecv(
            @Nullable Object sendbuf,
            long sendcount,
            Datatype sendtype,
            int dest,
            int sendtag,
            @Nullable Object recvbuf,
            long recvcount,
            Datatype recvtype,
            int source,
            int recvtag) {
        try {
            return exchange(
                    sendbuf, 0, sendcount, sendtype, dest, sendtag, recvbuf, 0, recvcount, recvtype, source, recvtag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Does {@link #sendRecv(Object, int, Datatype, int, int, Object, int, Datatype, int, int)} with one buffer: it
     * sends a copy of the items, and receives in their place.
     *
     * @return the received message's source, tag and size
     */
    public final Status sendRecvReplace(
            @Nullable Object buf, int count, Datatype type, int dest, int sendtag, int source, int recvtag) {
        try {
            return exchange(buf, 0, count, type, dest, sendtag, buf, 0, count, type, source, recvtag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Does {@link #sendRecvReplace(Object, int, Datatype, int, int, int, int)} with a count that may exceed an int. */
    public final Status sendRecvReplace(
            @Nullable Object buf, long count, Datatype type, int dest, int sendtag, int source, int recvtag) {
        try {
            return exchange(buf, 0, count, type, dest, sendtag, buf, 0, count, type, source, recvtag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Waits for a matching message, and describes it without receiving it. Another thread may then receive it first;
     * {@link Message#mProbe} prevents that.
     *
     * @param source the sender's rank, {@code MPI.ANY_SOURCE}, or {@code MPI.PROC_NULL} to receive nothing
     * @param tag the tag to match, or {@code MPI.ANY_TAG}
     * @return the message's source, tag and size
     * @throws MPIException {@code ERR_RANK} or {@code ERR_TAG} for a rank or a tag that is out of range; or one of the
     *     <a href="package-summary.html#peer-errors">errors that another rank causes</a>
     */
    public final Status probe(int source, int tag) {
        try {
            return Probe(source, tag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Does {@link #probe} without waiting.
     *
     * @return the message's source, tag and size, or null if no matching message has arrived
     */
    public final @Nullable Status iProbe(int source, int tag) {
        try {
            return Iprobe(source, tag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Copies items into an array of bytes, which can then be sent as {@code MPI.PACKED}. The call does not communicate.
     *
     * @param inbuf the buffer that holds the items
     * @param incount the number of items
     * @param type the datatype of one item
     * @param outbuf the array to pack into
     * @param position where to start in that array, in bytes
     * @return the position after the packed items, in bytes
     * @throws MPIException {@code ERR_ARG} for a negative position; {@code ERR_TRUNCATE} if the items do not fit in the
     *     array; or one of the <a href="package-summary.html#buffer-errors">errors of a buffer</a>
     */
    public final int pack(@Nullable Object inbuf, int incount, Datatype type, byte[] outbuf, int position) {
        try {
            return Pack(inbuf, 0, incount, type, outbuf, position);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Copies items out of an array that {@link #pack} has filled. The call does not communicate.
     *
     * @param inbuf the packed array
     * @param position where to start in that array, in bytes
     * @param outbuf the buffer that receives the items
     * @param outcount the number of items
     * @param type the datatype of one item
     * @return the position after the unpacked items, in bytes
     * @throws MPIException {@code ERR_ARG} for a negative position; {@code ERR_TRUNCATE} if the array ends before the
     *     items do; or one of the <a href="package-summary.html#buffer-errors">errors of a buffer</a>
     */
    public final int unpack(byte[] inbuf, int position, @Nullable Object outbuf, int outcount, Datatype type) {
        try {
            return Unpack(inbuf, position, outbuf, 0, outcount, type);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Returns how much room {@link #pack} needs.
     *
     * @param incount the number of items
     * @param type the datatype of one item
     * @return the size in bytes
     * @throws MPIException {@code ERR_COUNT} if the count is negative or the size exceeds an int; {@code ERR_TYPE} for
     *     {@code MPI.OBJECT}, whose size is not known in advance
     */
    public final int packSize(int incount, Datatype type) {
        try {
            return Pack_size(incount, type);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /**
     * Returns once every rank has called it. The call is collective.
     *
     * @throws MPIException one of the <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void barrier() {
        CollectiveCalls.barrier(this, CallStyle.BLOCK);
    }

    /** Starts {@link #barrier()} and returns at once. */
    public final Request iBarrier() {
        return CollectiveCalls.barrier(this, CallStyle.START);
    }

    /**
     * Copies the root's buffer into the buffer of every other rank. The call is collective. The buffer belongs to Baton
     * until the call returns.
     *
     * @param buf the data at the root, and the place for it at the other ranks
     * @param count the number of items
     * @param type the datatype of one item
     * @param root the rank of the root, which must be the same at every rank
     * @throws MPIException {@code ERR_ROOT} if the root is not a rank of this communicator; one of the
     *     <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of the
     *     <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void bcast(@Nullable Object buf, int count, Datatype type, int root) {
        CollectiveCalls.bcast(this, CallStyle.BLOCK, buf, 0, count, type, root);
    }

    /** Does {@link #bcast(Object, int, Datatype, int)} with a count that may exceed an int. */
    public final void bcast(@Nullable Object buf, long count, Datatype type, int root) {
        CollectiveCalls.bcast(this, CallStyle.BLOCK, buf, 0, count, type, root);
    }

    /**
     * Starts {@link #bcast(Object, int, Datatype, int)} and returns at once. The buffer belongs to Baton until the
     * request is complete.
     */
    public final Request iBcast(@Nullable Object buf, long count, Datatype type, int root) {
        return CollectiveCalls.bcast(this, CallStyle.START, buf, 0, count, type, root);
    }

    /**
     * Does {@link #iBcast(Object, long, Datatype, int)} with Open MPI's exact signature, which takes only NIO buffers.
     */
    public final Request iBcast(@Nullable Buffer buf, int count, Datatype type, int root) {
        return CollectiveCalls.bcast(this, CallStyle.START, buf, 0, count, type, root);
    }

    /**
     * Collects one block of items from each rank at the root, in rank order. The call is collective. Both buffers
     * belong to Baton until the call returns.
     *
     * @param sendbuf the buffer to send from
     * @param sendcount the number of items that this rank sends
     * @param sendtype the datatype of one item that is sent
     * @param recvbuf the room for the blocks of all ranks; only the root's is used
     * @param recvcount the number of items in one block, not in all
     * @param recvtype the datatype of one item that is received
     * @param root the rank of the root, which must be the same at every rank
     * @throws MPIException {@code ERR_ROOT} if the root is not a rank of this communicator; one of the
     *     <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of the
     *     <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void gather(
            @Nullable Object sendbuf,
            int sendcount,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            @Nullable Datatype recvtype,
            int root) {
        CollectiveCalls.gather(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype, root);
    }

    /** Does {@link #gather(Object, int, Datatype, Object, int, Datatype, int)} with a count that may exceed an int. */
    public final void gather(
            @Nullable Object sendbuf,
            long sendcount,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            long recvcount,
            @Nullable Datatype recvtype,
            int root) {
        CollectiveCalls.gather(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype, root);
    }

    /**
     * Starts {@link #gather(Object, int, Datatype, Object, int, Datatype, int)} and returns at once. Both buffers
     * belong to Baton until the request is complete.
     */
    public final Request iGather(
            @Nullable Object sendbuf,
            long sendcount,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            long recvcount,
            @Nullable Datatype recvtype,
            int root) {
        return CollectiveCalls.gather(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype, root);
    }

    /**
     * Does {@link #iGather(Object, long, Datatype, Object, long, Datatype, int)} with Open MPI's exact signature, which
     * takes only NIO buffers.
     */
    public final Request iGather(
            @Nullable Buffer sendbuf,
            int sendcount,
            @Nullable Datatype sendtype,
            @Nullable Buffer recvbuf,
            int recvcount,
            @Nullable Datatype recvtype,
            int root) {
        return CollectiveCalls.gather(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype, root);
    }

    /**
     * Does {@link #gather(Object, int, Datatype, Object, int, Datatype, int)} in place. The root's buffer has room for
     * all blocks and already holds its own. At the other ranks the buffer is the block to send.
     */
    public final void gather(@Nullable Object buf, int count, Datatype type, int root) {
        CollectiveCalls.gather(this, CallStyle.BLOCK, inPlaceAt(root, buf), 0, count, type, buf, 0, count, type, root);
    }

    /** Does {@link #gather(Object, int, Datatype, int)} with a count that may exceed an int. */
    public final void gather(@Nullable Object buf, long count, Datatype type, int root) {
        CollectiveCalls.gather(this, CallStyle.BLOCK, inPlaceAt(root, buf), 0, count, type, buf, 0, count, type, root);
    }

    /**
     * Starts {@link #gather(Object, int, Datatype, int)} and returns at once. The buffer belongs to Baton until the
     * request is complete.
     */
    public final Request iGather(@Nullable Object buf, long count, Datatype type, int root) {
        return CollectiveCalls.gather(
                this, CallStyle.START, inPlaceAt(root, buf), 0, count, type, buf, 0, count, type, root);
    }

    /**
     * Does {@link #iGather(Object, long, Datatype, int)} with Open MPI's exact signature, which takes only NIO buffers.
     */
    public final Request iGather(@Nullable Buffer buf, int count, Datatype type, int root) {
        return CollectiveCalls.gather(
                this, CallStyle.START, inPlaceAt(root, buf), 0, count, type, buf, 0, count, type, root);
    }

    /**
     * Collects one block from each rank at the root, where the blocks may differ in size. The call is collective. Both
     * buffers belong to Baton until the call returns.
     *
     * @param sendbuf the buffer to send from
     * @param sendcount the number of items that this rank sends
     * @param sendtype the datatype of one item that is sent
     * @param recvbuf the room for the blocks of all ranks; only the root's is used
     * @param recvcount the number of items from each rank; only the root's is used
     * @param displs where each rank's block starts in {@code recvbuf}, in items; only the root's is used
     * @param recvtype the datatype of one item that is received
     * @param root the rank of the root, which must be the same at every rank
     * @throws MPIException {@code ERR_ARG} if an array has too few entries; {@code ERR_ROOT} if the root is not a rank
     *     of this communicator; one of the <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one
     *     of the <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void gatherv(
            @Nullable Object sendbuf,
            int sendcount,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            int @Nullable [] recvcount,
            int @Nullable [] displs,
            @Nullable Datatype recvtype,
            int root) {
        CollectiveCalls.gatherv(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, displs, recvtype, root);
    }

    /** Does {@link #gatherv(Object, int, Datatype, Object, int[], int[], Datatype, int)} with a count that may exceed an int. */
    public final void gatherv(
            @Nullable Object sendbuf,
            long sendcount,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            int @Nullable [] recvcount,
            int @Nullable [] displs,
            @Nullable Datatype recvtype,
            int root) {
        CollectiveCalls.gatherv(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, displs, recvtype, root);
    }

    /**
     * Starts {@link #gatherv(Object, int, Datatype, Object, int[], int[], Datatype, int)} and returns at once. Both
     * buffers belong to Baton until the request is complete.
     */
    public final Request iGatherv(
            @Nullable Object sendbuf,
            long sendcount,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            int @Nullable [] recvcount,
            int @Nullable [] displs,
            @Nullable Datatype recvtype,
            int root) {
        return CollectiveCalls.gatherv(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, displs, recvtype, root);
    }

    /**
     * Does {@link #iGatherv(Object, long, Datatype, Object, int[], int[], Datatype, int)} with Open MPI's exact
     * signature, which takes only NIO buffers.
     */
    public final Request iGatherv(
            @Nullable Buffer sendbuf,
            int sendcount,
            @Nullable Datatype sendtype,
            @Nullable Buffer recvbuf,
            int @Nullable [] recvcount,
            int @Nullable [] displs,
            @Nullable Datatype recvtype,
            int root) {
        return CollectiveCalls.gatherv(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, displs, recvtype, root);
    }

    /**
     * Is the root's call of {@link #gatherv(Object, int, Datatype, Object, int[], int[], Datatype, int)} in place: its
     * buffer already holds its own block.
     */
    public final void gatherv(@Nullable Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype, int root) {
        CollectiveCalls.gatherv(
                this,
                CallStyle.BLOCK,
                Collectives.IN_PLACE,
                0,
                0,
                recvtype,
                recvbuf,
                0,
                recvcount,
                displs,
                recvtype,
                root);
    }

    /**
     * Starts {@link #gatherv(Object, int[], int[], Datatype, int)} and returns at once. The buffer belongs to Baton
     * until the request is complete.
     */
    public final Request iGatherv(
            @Nullable Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype, int root) {
        return CollectiveCalls.gatherv(
                this,
                CallStyle.START,
                Collectives.IN_PLACE,
                0,
                0,
                recvtype,
                recvbuf,
                0,
                recvcount,
                displs,
                recvtype,
                root);
    }

    /**
     * Does {@link #iGatherv(Object, int[], int[], Datatype, int)} with Open MPI's exact signature, which takes only NIO
     * buffers.
     */
    public final Request iGatherv(
            @Nullable Buffer recvbuf, int[] recvcount, int[] displs, Datatype recvtype, int root) {
        return CollectiveCalls.gatherv(
                this,
                CallStyle.START,
                Collectives.IN_PLACE,
                0,
                0,
                recvtype,
                recvbuf,
                0,
                recvcount,
                displs,
                recvtype,
                root);
    }

    /**
     * Is the call of {@link #gatherv(Object, int, Datatype, Object, int[], int[], Datatype, int)} for the ranks other
     * than the root, which need no receiving arguments.
     */
    public final void gatherv(@Nullable Object sendbuf, int sendcount, Datatype sendtype, int root) {
        CollectiveCalls.gatherv(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, null, 0, null, null, null, root);
    }

    /** Does {@link #gatherv(Object, int, Datatype, int)} with a count that may exceed an int. */
    public final void gatherv(@Nullable Object sendbuf, long sendcount, Datatype sendtype, int root) {
        CollectiveCalls.gatherv(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, null, 0, null, null, null, root);
    }

    /**
     * Starts {@link #gatherv(Object, int, Datatype, int)} and returns at once. The buffer belongs to Baton until the
     * request is complete.
     */
    public final Request iGatherv(@Nullable Object sendbuf, long sendcount, Datatype sendtype, int root) {
        return CollectiveCalls.gatherv(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, null, 0, null, null, null, root);
    }

    /**
     * Does {@link #iGatherv(Object, long, Datatype, int)} with Open MPI's exact signature, which takes only NIO
     * buffers.
     */
    public final Request iGatherv(@Nullable Buffer sendbuf, int sendcount, Datatype sendtype, int root) {
        return CollectiveCalls.gatherv(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, null, 0, null, null, null, root);
    }

    /**
     * Deals the root's buffer out, one block of items to each rank, in rank order. The call is collective. Both buffers
     * belong to Baton until the call returns.
     *
     * @param sendbuf the blocks for all ranks; only the root's is used
     * @param sendcount the number of items in one block, not in all
     * @param sendtype the datatype of one item that is sent
     * @param recvbuf the buffer to receive into
     * @param recvcount the number of items that this rank receives
     * @param recvtype the datatype of one item that is received
     * @param root the rank of the root, which must be the same at every rank
     * @throws MPIException {@code ERR_ROOT} if the root is not a rank of this communicator; one of the
     *     <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of the
     *     <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void scatter(
            @Nullable Object sendbuf,
            int sendcount,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            @Nullable Datatype recvtype,
            int root) {
        CollectiveCalls.scatter(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype, root);
    }

    /** Does {@link #scatter(Object, int, Datatype, Object, int, Datatype, int)} with a count that may exceed an int. */
    public final void scatter(
            @Nullable Object sendbuf,
            long sendcount,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            long recvcount,
            @Nullable Datatype recvtype,
            int root) {
        CollectiveCalls.scatter(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype, root);
    }

    /**
     * Starts {@link #scatter(Object, int, Datatype, Object, int, Datatype, int)} and returns at once. Both buffers
     * belong to Baton until the request is complete.
     */
    public final Request iScatter(
            @Nullable Object sendbuf,
            long sendcount,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            long recvcount,
            @Nullable Datatype recvtype,
            int root) {
        return CollectiveCalls.scatter(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype, root);
    }

    /**
     * Does {@link #iScatter(Object, long, Datatype, Object, long, Datatype, int)} with Open MPI's exact signature,
     * which takes only NIO buffers.
     */
    public final Request iScatter(
            @Nullable Buffer sendbuf,
            int sendcount,
            @Nullable Datatype sendtype,
            @Nullable Buffer recvbuf,
            int recvcount,
            @Nullable Datatype recvtype,
            int root) {
        return CollectiveCalls.scatter(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype, root);
    }

    /**
     * Does {@link #scatter(Object, int, Datatype, Object, int, Datatype, int)} in place. The root's buffer holds all
     * blocks, and its own stays where it is. At the other ranks the buffer receives one block.
     */
    public final void scatter(@Nullable Object buf, int count, Datatype type, int root) {
        CollectiveCalls.scatter(this, CallStyle.BLOCK, buf, 0, count, type, inPlaceAt(root, buf), 0, count, type, root);
    }

    /** Does {@link #scatter(Object, int, Datatype, int)} with a count that may exceed an int. */
    public final void scatter(@Nullable Object buf, long count, Datatype type, int root) {
        CollectiveCalls.scatter(this, CallStyle.BLOCK, buf, 0, count, type, inPlaceAt(root, buf), 0, count, type, root);
    }

    /**
     * Starts {@link #scatter(Object, int, Datatype, int)} and returns at once. The buffer belongs to Baton until the
     * request is complete.
     */
    public final Request iScatter(@Nullable Object buf, long count, Datatype type, int root) {
        return CollectiveCalls.scatter(
                this, CallStyle.START, buf, 0, count, type, inPlaceAt(root, buf), 0, count, type, root);
    }

    /**
     * Does {@link #iScatter(Object, long, Datatype, int)} with Open MPI's exact signature, which takes only NIO
     * buffers.
     */
    public final Request iScatter(@Nullable Buffer buf, int count, Datatype type, int root) {
        return CollectiveCalls.scatter(
                this, CallStyle.START, buf, 0, count, type, inPlaceAt(root, buf), 0, count, type, root);
    }

    /**
     * Deals the root's buffer out in blocks that may differ in size. The call is collective. Both buffers belong to
     * Baton until the call returns.
     *
     * @param sendbuf the blocks for all ranks; only the root's is used
     * @param sendcount the number of items for each rank; only the root's is used
     * @param displs where each rank's block starts in {@code sendbuf}, in items; only the root's is used
     * @param sendtype the datatype of one item that is sent
     * @param recvbuf the buffer to receive into
     * @param recvcount the number of items that this rank receives
     * @param recvtype the datatype of one item that is received
     * @param root the rank of the root, which must be the same at every rank
     * @throws MPIException {@code ERR_ARG} if an array has too few entries; {@code ERR_ROOT} if the root is not a rank
     *     of this communicator; one of the <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one
     *     of the <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void scatterv(
            @Nullable Object sendbuf,
            int @Nullable [] sendcount,
            int @Nullable [] displs,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            @Nullable Datatype recvtype,
            int root) {
        CollectiveCalls.scatterv(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, displs, sendtype, recvbuf, 0, recvcount, recvtype, root);
    }

    /** Does {@link #scatterv(Object, int[], int[], Datatype, Object, int, Datatype, int)} with a count that may exceed an int. */
    public final void scatterv(
            @Nullable Object sendbuf,
            int @Nullable [] sendcount,
            int @Nullable [] displs,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            long recvcount,
            @Nullable Datatype recvtype,
            int root) {
        CollectiveCalls.scatterv(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, displs, sendtype, recvbuf, 0, recvcount, recvtype, root);
    }

    /**
     * Starts {@link #scatterv(Object, int[], int[], Datatype, Object, int, Datatype, int)} and returns at once. Both
     * buffers belong to Baton until the request is complete.
     */
    public final Request iScatterv(
            @Nullable Object sendbuf,
            int @Nullable [] sendcount,
            int @Nullable [] displs,
            @Nullable Datatype sendtype,
            @Nullable Object recvbuf,
            long recvcount,
            @Nullable Datatype recvtype,
            int root) {
        return CollectiveCalls.scatterv(
                this, CallStyle.START, sendbuf, 0, sendcount, displs, sendtype, recvbuf, 0, recvcount, recvtype, root);
    }

    /**
     * Does {@link #iScatterv(Object, int[], int[], Datatype, Object, long, Datatype, int)} with Open MPI's exact
     * signature, which takes only NIO buffers.
     */
    public final Request iScatterv(
            @Nullable Buffer sendbuf,
            int @Nullable [] sendcount,
            int @Nullable [] displs,
            @Nullable Datatype sendtype,
            @Nullable Buffer recvbuf,
            int recvcount,
            @Nullable Datatype recvtype,
            int root) {
        return CollectiveCalls.scatterv(
                this, CallStyle.START, sendbuf, 0, sendcount, displs, sendtype, recvbuf, 0, recvcount, recvtype, root);
    }

    /**
     * Is the root's call of {@link #scatterv(Object, int[], int[], Datatype, Object, int, Datatype, int)} in place: its
     * own block stays where it is.
     */
    public final void scatterv(@Nullable Object sendbuf, int[] sendcount, int[] displs, Datatype sendtype, int root) {
        CollectiveCalls.scatterv(
                this,
                CallStyle.BLOCK,
                sendbuf,
                0,
                sendcount,
                displs,
                sendtype,
                Collectives.IN_PLACE,
                0,
                0,
                sendtype,
                root);
    }

    /**
     * Starts {@link #scatterv(Object, int[], int[], Datatype, int)} and returns at once. The buffer belongs to Baton
     * until the request is complete.
     */
    public final Request iScatterv(
            @Nullable Object sendbuf, int[] sendcount, int[] displs, Datatype sendtype, int root) {
        return CollectiveCalls.scatterv(
                this,
                CallStyle.START,
                sendbuf,
                0,
                sendcount,
                displs,
                sendtype,
                Collectives.IN_PLACE,
                0,
                0,
                sendtype,
                root);
    }

    /**
     * Does {@link #iScatterv(Object, int[], int[], Datatype, int)} with Open MPI's exact signature, which takes only
     * NIO buffers.
     */
    public final Request iScatterv(
            @Nullable Buffer sendbuf, int[] sendcount, int[] displs, Datatype sendtype, int root) {
        return CollectiveCalls.scatterv(
                this,
                CallStyle.START,
                sendbuf,
                0,
                sendcount,
                displs,
                sendtype,
                Collectives.IN_PLACE,
                0,
                0,
                sendtype,
                root);
    }

    /**
     * Is the call of {@link #scatterv(Object, int[], int[], Datatype, Object, int, Datatype, int)} for the ranks other
     * than the root, which need no sending arguments.
     */
    public final void scatterv(@Nullable Object recvbuf, int recvcount, Datatype recvtype, int root) {
        CollectiveCalls.scatterv(
                this, CallStyle.BLOCK, null, 0, null, null, null, recvbuf, 0, recvcount, recvtype, root);
    }

    /** Does {@link #scatterv(Object, int, Datatype, int)} with a count that may exceed an int. */
    public final void scatterv(@Nullable Object recvbuf, long recvcount, Datatype recvtype, int root) {
        CollectiveCalls.scatterv(
                this, CallStyle.BLOCK, null, 0, null, null, null, recvbuf, 0, recvcount, recvtype, root);
    }

    /**
     * Starts {@link #scatterv(Object, int, Datatype, int)} and returns at once. The buffer belongs to Baton until the
     * request is complete.
     */
    public final Request iScatterv(@Nullable Object recvbuf, long recvcount, Datatype recvtype, int root) {
        return CollectiveCalls.scatterv(
                this, CallStyle.START, null, 0, null, null, null, recvbuf, 0, recvcount, recvtype, root);
    }

    /**
     * Does {@link #iScatterv(Object, long, Datatype, int)} with Open MPI's exact signature, which takes only NIO
     * buffers.
     */
    public final Request iScatterv(@Nullable Buffer recvbuf, int recvcount, Datatype recvtype, int root) {
        return CollectiveCalls.scatterv(
                this, CallStyle.START, null, 0, null, null, null, recvbuf, 0, recvcount, recvtype, root);
    }

    /**
     * Gives every rank one block of items from each rank, in rank order. The call is collective. Both buffers belong to
     * Baton until the call returns.
     *
     * @param sendbuf the buffer to send from
     * @param sendcount the number of items that this rank sends
     * @param sendtype the datatype of one item that is sent
     * @param recvbuf the room for the blocks of all ranks
     * @param recvcount the number of items in one block, not in all
     * @param recvtype the datatype of one item that is received
     * @throws MPIException one of the <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of
     *     the <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void allGather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype) {
        CollectiveCalls.allGather(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype);
    }

    /** Does {@link #allGather(Object, int, Datatype, Object, int, Datatype)} with a count that may exceed an int. */
    public final void allGather(
            @Nullable Object sendbuf,
            long sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            long recvcount,
            Datatype recvtype) {
        CollectiveCalls.allGather(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype);
    }

    /**
     * Starts {@link #allGather(Object, int, Datatype, Object, int, Datatype)} and returns at once. Both buffers belong
     * to Baton until the request is complete.
     */
    public final Request iAllGather(
            @Nullable Object sendbuf,
            long sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            long recvcount,
            Datatype recvtype) {
        return CollectiveCalls.allGather(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype);
    }

    /**
     * Does {@link #iAllGather(Object, long, Datatype, Object, long, Datatype)} with Open MPI's exact signature, which
     * takes only NIO buffers.
     */
    public final Request iAllGather(
            @Nullable Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int recvcount,
            Datatype recvtype) {
        return CollectiveCalls.allGather(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype);
    }

    /**
     * Does {@link #allGather(Object, int, Datatype, Object, int, Datatype)} in place: each rank's buffer already holds
     * its own block where that belongs.
     */
    public final void allGather(@Nullable Object buf, int count, Datatype type) {
        CollectiveCalls.allGather(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, count, type, buf, 0, count, type);
    }

    /** Does {@link #allGather(Object, int, Datatype)} with a count that may exceed an int. */
    public final void allGather(@Nullable Object buf, long count, Datatype type) {
        CollectiveCalls.allGather(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, count, type, buf, 0, count, type);
    }

    /**
     * Starts {@link #allGather(Object, int, Datatype)} and returns at once. The buffer belongs to Baton until the
     * request is complete.
     */
    public final Request iAllGather(@Nullable Object buf, long count, Datatype type) {
        return CollectiveCalls.allGather(
                this, CallStyle.START, Collectives.IN_PLACE, 0, count, type, buf, 0, count, type);
    }

    /**
     * Does {@link #iAllGather(Object, long, Datatype)} with Open MPI's exact signature, which takes only NIO buffers.
     */
    public final Request iAllGather(@Nullable Buffer buf, int count, Datatype type) {
        return CollectiveCalls.allGather(
                this, CallStyle.START, Collectives.IN_PLACE, 0, count, type, buf, 0, count, type);
    }

    /**
     * Gives every rank one block from each rank, where the blocks may differ in size. The call is collective. Both
     * buffers belong to Baton until the call returns.
     *
     * @param sendbuf the buffer to send from
     * @param sendcount the number of items that this rank sends
     * @param sendtype the datatype of one item that is sent
     * @param recvbuf the buffer to receive into
     * @param recvcount the number of items from each rank
     * @param displs where each rank's block starts in {@code recvbuf}, in items
     * @param recvtype the datatype of one item that is received
     * @throws MPIException {@code ERR_ARG} if an array has too few entries; one of the
     *     <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of the
     *     <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void allGatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype) {
        CollectiveCalls.allGatherv(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, displs, recvtype);
    }

    /** Does {@link #allGatherv(Object, int, Datatype, Object, int[], int[], Datatype)} with a count that may exceed an int. */
    public final void allGatherv(
            @Nullable Object sendbuf,
            long sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype) {
        CollectiveCalls.allGatherv(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, displs, recvtype);
    }

    /**
     * Starts {@link #allGatherv(Object, int, Datatype, Object, int[], int[], Datatype)} and returns at once. Both
     * buffers belong to Baton until the request is complete.
     */
    public final Request iAllGatherv(
            @Nullable Object sendbuf,
            long sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype) {
        return CollectiveCalls.allGatherv(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, displs, recvtype);
    }

    /**
     * Does {@link #iAllGatherv(Object, long, Datatype, Object, int[], int[], Datatype)} with Open MPI's exact
     * signature, which takes only NIO buffers.
     */
    public final Request iAllGatherv(
            @Nullable Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype) {
        return CollectiveCalls.allGatherv(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, displs, recvtype);
    }

    /**
     * Does {@link #allGatherv(Object, int, Datatype, Object, int[], int[], Datatype)} in place: each rank's buffer
     * already holds its own block where that belongs.
     */
    public final void allGatherv(@Nullable Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype) {
        CollectiveCalls.allGatherv(
                this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, 0, recvtype, recvbuf, 0, recvcount, displs, recvtype);
    }

    /**
     * Starts {@link #allGatherv(Object, int[], int[], Datatype)} and returns at once. The buffer belongs to Baton until
     * the request is complete.
     */
    public final Request iAllGatherv(@Nullable Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype) {
        return CollectiveCalls.allGatherv(
                this, CallStyle.START, Collectives.IN_PLACE, 0, 0, recvtype, recvbuf, 0, recvcount, displs, recvtype);
    }

    /**
     * Does {@link #iAllGatherv(Object, int[], int[], Datatype)} with Open MPI's exact signature, which takes only NIO
     * buffers.
     */
    public final Request iAllGatherv(@Nullable Buffer recvbuf, int[] recvcount, int[] displs, Datatype recvtype) {
        return CollectiveCalls.allGatherv(
                this, CallStyle.START, Collectives.IN_PLACE, 0, 0, recvtype, recvbuf, 0, recvcount, displs, recvtype);
    }

    /**
     * Sends a block of its own to each rank: block j of rank i becomes block i of rank j. The call is collective. Both
     * buffers belong to Baton until the call returns.
     *
     * @param sendbuf the buffer to send from
     * @param sendcount the number of items sent to each rank
     * @param sendtype the datatype of one item that is sent
     * @param recvbuf the buffer to receive into
     * @param recvcount the number of items received from each rank
     * @param recvtype the datatype of one item that is received
     * @throws MPIException one of the <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of
     *     the <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void allToAll(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype) {
        CollectiveCalls.allToAll(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype);
    }

    /** Does {@link #allToAll(Object, int, Datatype, Object, int, Datatype)} with a count that may exceed an int. */
    public final void allToAll(
            @Nullable Object sendbuf,
            long sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            long recvcount,
            Datatype recvtype) {
        CollectiveCalls.allToAll(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype);
    }

    /**
     * Starts {@link #allToAll(Object, int, Datatype, Object, int, Datatype)} and returns at once. Both buffers belong
     * to Baton until the request is complete.
     */
    public final Request iAllToAll(
            @Nullable Object sendbuf,
            long sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            long recvcount,
            Datatype recvtype) {
        return CollectiveCalls.allToAll(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype);
    }

    /**
     * Does {@link #iAllToAll(Object, long, Datatype, Object, long, Datatype)} with Open MPI's exact signature, which
     * takes only NIO buffers.
     */
    public final Request iAllToAll(
            @Nullable Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int recvcount,
            Datatype recvtype) {
        return CollectiveCalls.allToAll(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype);
    }

    /**
     * Sends a block of its own to each rank, where the blocks may differ in size. The call is collective. Both buffers
     * belong to Baton until the call returns.
     *
     * @param sendbuf the buffer to send from
     * @param sendcount the number of items for each rank
     * @param sdispls where each rank's block starts in {@code sendbuf}, in items
     * @param sendtype the datatype of one item that is sent
     * @param recvbuf the buffer to receive into
     * @param recvcount the number of items from each rank
     * @param rdispls where each rank's block starts in {@code recvbuf}, in items
     * @param recvtype the datatype of one item that is received
     * @throws MPIException {@code ERR_ARG} if an array has too few entries; one of the
     *     <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of the
     *     <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void allToAllv(
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype) {
        CollectiveCalls.allToAllv(
                this,
                CallStyle.BLOCK,
                sendbuf,
                0,
                sendcount,
                sdispls,
                sendtype,
                recvbuf,
                0,
                recvcount,
                rdispls,
                recvtype);
    }

    /**
     * Starts {@link #allToAllv(Object, int[], int[], Datatype, Object, int[], int[], Datatype)} and returns at once.
     * Both buffers belong to Baton until the request is complete.
     */
    public final Request iAllToAllv(
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype) {
        return CollectiveCalls.allToAllv(
                this,
                CallStyle.START,
                sendbuf,
                0,
                sendcount,
                sdispls,
                sendtype,
                recvbuf,
                0,
                recvcount,
                rdispls,
                recvtype);
    }

    /**
     * Does {@link #iAllToAllv(Object, int[], int[], Datatype, Object, int[], int[], Datatype)} with Open MPI's exact
     * signature, which takes only NIO buffers.
     */
    public final Request iAllToAllv(
            @Nullable Buffer sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype) {
        return CollectiveCalls.allToAllv(
                this,
                CallStyle.START,
                sendbuf,
                0,
                sendcount,
                sdispls,
                sendtype,
                recvbuf,
                0,
                recvcount,
                rdispls,
                recvtype);
    }

    /**
     * Sends a block of its own to each rank, where the blocks may differ in size and in datatype. The call is
     * collective. Both buffers belong to Baton until the call returns.
     *
     * @param sendBuf the buffer to send from
     * @param sendCount the number of items for each rank
     * @param sDispls where each rank's block starts in {@code sendBuf}, in bytes
     * @param sendTypes the datatype for each rank
     * @param recvBuf the buffer to receive into
     * @param recvCount the number of items from each rank
     * @param rDispls where each rank's block starts in {@code recvBuf}, in bytes
     * @param recvTypes the datatype from each rank
     * @throws MPIException {@code ERR_ARG} if an array has too few entries; one of the
     *     <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of the
     *     <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void allToAllw(
            @Nullable Object sendBuf,
            int[] sendCount,
            int[] sDispls,
            Datatype[] sendTypes,
            @Nullable Object recvBuf,
            int[] recvCount,
            int[] rDispls,
            Datatype[] recvTypes) {
        CollectiveCalls.allToAllw(
                this, CallStyle.BLOCK, sendBuf, sendCount, sDispls, sendTypes, recvBuf, recvCount, rDispls, recvTypes);
    }

    /**
     * Starts {@link #allToAllw(Object, int[], int[], Datatype[], Object, int[], int[], Datatype[])} and returns at
     * once. Both buffers belong to Baton until the request is complete.
     */
    public final Request iAllToAllw(
            @Nullable Object sendBuf,
            int[] sendCount,
            int[] sDispls,
            Datatype[] sendTypes,
            @Nullable Object recvBuf,
            int[] recvCount,
            int[] rDispls,
            Datatype[] recvTypes) {
        return CollectiveCalls.allToAllw(
                this, CallStyle.START, sendBuf, sendCount, sDispls, sendTypes, recvBuf, recvCount, rDispls, recvTypes);
    }

    /**
     * Does {@link #iAllToAllw(Object, int[], int[], Datatype[], Object, int[], int[], Datatype[])} with Open MPI's
     * exact signature, which takes only NIO buffers.
     */
    public final Request iAllToAllw(
            @Nullable Buffer sendBuf,
            int[] sendCount,
            int[] sDispls,
            Datatype[] sendTypes,
            @Nullable Buffer recvBuf,
            int[] recvCount,
            int[] rDispls,
            Datatype[] recvTypes) {
        return CollectiveCalls.allToAllw(
                this, CallStyle.START, sendBuf, sendCount, sDispls, sendTypes, recvBuf, recvCount, rDispls, recvTypes);
    }

    /**
     * Sends the same block to every neighbour in the topology, and receives one block from each. On a grid the
     * neighbours are the lower and then the upper one of each dimension. The call is collective. Both buffers belong to
     * Baton until the call returns.
     *
     * @param sendbuf the buffer to send from
     * @param sendcount the number of items that this rank sends
     * @param sendtype the datatype of one item that is sent
     * @param recvbuf the buffer to receive into
     * @param recvcount the number of items received from each neighbour
     * @param recvtype the datatype of one item that is received
     * @throws MPIException {@code ERR_TOPOLOGY} if the communicator has no topology; one of the
     *     <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of the
     *     <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void neighborAllGather(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype) {
        CollectiveCalls.neighborAllGather(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype);
    }

    /** Does {@link #neighborAllGather(Object, int, Datatype, Object, int, Datatype)} with a count that may exceed an int. */
    public final void neighborAllGather(
            @Nullable Object sendbuf,
            long sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            long recvcount,
            Datatype recvtype) {
        CollectiveCalls.neighborAllGather(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype);
    }

    /**
     * Starts {@link #neighborAllGather(Object, int, Datatype, Object, int, Datatype)} and returns at once. Both buffers
     * belong to Baton until the request is complete.
     */
    public final Request iNeighborAllGather(
            @Nullable Object sendbuf,
            long sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            long recvcount,
            Datatype recvtype) {
        return CollectiveCalls.neighborAllGather(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype);
    }

    /**
     * Does {@link #iNeighborAllGather(Object, long, Datatype, Object, long, Datatype)} with Open MPI's exact signature,
     * which takes only NIO buffers.
     */
    public final Request iNeighborAllGather(
            @Nullable Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int recvcount,
            Datatype recvtype) {
        return CollectiveCalls.neighborAllGather(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype);
    }

    /**
     * Sends the same block to every neighbour, and receives blocks that may differ in size. The call is collective.
     * Both buffers belong to Baton until the call returns.
     *
     * @param sendbuf the buffer to send from
     * @param sendcount the number of items that this rank sends
     * @param sendtype the datatype of one item that is sent
     * @param recvbuf the buffer to receive into
     * @param recvcount the number of items from each neighbour
     * @param displs where each neighbour's block starts in {@code recvbuf}, in items
     * @param recvtype the datatype of one item that is received
     * @throws MPIException {@code ERR_TOPOLOGY} if the communicator has no topology; {@code ERR_ARG} if an array has
     *     too few entries; one of the <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of
     *     the <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void neighborAllGatherv(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype) {
        CollectiveCalls.neighborAllGatherv(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, displs, recvtype);
    }

    /** Does {@link #neighborAllGatherv(Object, int, Datatype, Object, int[], int[], Datatype)} with a count that may exceed an int. */
    public final void neighborAllGatherv(
            @Nullable Object sendbuf,
            long sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype) {
        CollectiveCalls.neighborAllGatherv(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, displs, recvtype);
    }

    /**
     * Starts {@link #neighborAllGatherv(Object, int, Datatype, Object, int[], int[], Datatype)} and returns at once.
     * Both buffers belong to Baton until the request is complete.
     */
    public final Request iNeighborAllGatherv(
            @Nullable Object sendbuf,
            long sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype) {
        return CollectiveCalls.neighborAllGatherv(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, displs, recvtype);
    }

    /**
     * Does {@link #iNeighborAllGatherv(Object, long, Datatype, Object, int[], int[], Datatype)} with Open MPI's exact
     * signature, which takes only NIO buffers.
     */
    public final Request iNeighborAllGatherv(
            @Nullable Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int[] recvcount,
            int[] displs,
            Datatype recvtype) {
        return CollectiveCalls.neighborAllGatherv(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, displs, recvtype);
    }

    /**
     * Sends each neighbour in the topology a block of its own, and receives one from each. The call is collective. Both
     * buffers belong to Baton until the call returns.
     *
     * @param sendbuf the buffer to send from
     * @param sendcount the number of items sent to each neighbour
     * @param sendtype the datatype of one item that is sent
     * @param recvbuf the buffer to receive into
     * @param recvcount the number of items received from each neighbour
     * @param recvtype the datatype of one item that is received
     * @throws MPIException {@code ERR_TOPOLOGY} if the communicator has no topology; one of the
     *     <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of the
     *     <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void neighborAllToAll(
            @Nullable Object sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int recvcount,
            Datatype recvtype) {
        CollectiveCalls.neighborAllToAll(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype);
    }

    /** Does {@link #neighborAllToAll(Object, int, Datatype, Object, int, Datatype)} with a count that may exceed an int. */
    public final void neighborAllToAll(
            @Nullable Object sendbuf,
            long sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            long recvcount,
            Datatype recvtype) {
        CollectiveCalls.neighborAllToAll(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype);
    }

    /**
     * Starts {@link #neighborAllToAll(Object, int, Datatype, Object, int, Datatype)} and returns at once. Both buffers
     * belong to Baton until the request is complete.
     */
    public final Request iNeighborAllToAll(
            @Nullable Object sendbuf,
            long sendcount,
            Datatype sendtype,
            @Nullable Object recvbuf,
            long recvcount,
            Datatype recvtype) {
        return CollectiveCalls.neighborAllToAll(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype);
    }

    /**
     * Does {@link #iNeighborAllToAll(Object, long, Datatype, Object, long, Datatype)} with Open MPI's exact signature,
     * which takes only NIO buffers.
     */
    public final Request iNeighborAllToAll(
            @Nullable Buffer sendbuf,
            int sendcount,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int recvcount,
            Datatype recvtype) {
        return CollectiveCalls.neighborAllToAll(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, recvbuf, 0, recvcount, recvtype);
    }

    /**
     * Exchanges blocks that may differ in size with the neighbours. The call is collective. Both buffers belong to
     * Baton until the call returns.
     *
     * @param sendbuf the buffer to send from
     * @param sendcount the number of items for each neighbour
     * @param sdispls where each neighbour's block starts in {@code sendbuf}, in items
     * @param sendtype the datatype of one item that is sent
     * @param recvbuf the buffer to receive into
     * @param recvcount the number of items from each neighbour
     * @param rdispls where each neighbour's block starts in {@code recvbuf}, in items
     * @param recvtype the datatype of one item that is received
     * @throws MPIException {@code ERR_TOPOLOGY} if the communicator has no topology; {@code ERR_ARG} if an array has
     *     too few entries; one of the <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of
     *     the <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void neighborAllToAllv(
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype) {
        CollectiveCalls.neighborAllToAllv(
                this,
                CallStyle.BLOCK,
                sendbuf,
                0,
                sendcount,
                sdispls,
                sendtype,
                recvbuf,
                0,
                recvcount,
                rdispls,
                recvtype);
    }

    /**
     * Starts {@link #neighborAllToAllv(Object, int[], int[], Datatype, Object, int[], int[], Datatype)} and returns at
     * once. Both buffers belong to Baton until the request is complete.
     */
    public final Request iNeighborAllToAllv(
            @Nullable Object sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Object recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype) {
        return CollectiveCalls.neighborAllToAllv(
                this,
                CallStyle.START,
                sendbuf,
                0,
                sendcount,
                sdispls,
                sendtype,
                recvbuf,
                0,
                recvcount,
                rdispls,
                recvtype);
    }

    /**
     * Does {@link #iNeighborAllToAllv(Object, int[], int[], Datatype, Object, int[], int[], Datatype)} with Open MPI's
     * exact signature, which takes only NIO buffers.
     */
    public final Request iNeighborAllToAllv(
            @Nullable Buffer sendbuf,
            int[] sendcount,
            int[] sdispls,
            Datatype sendtype,
            @Nullable Buffer recvbuf,
            int[] recvcount,
            int[] rdispls,
            Datatype recvtype) {
        return CollectiveCalls.neighborAllToAllv(
                this,
                CallStyle.START,
                sendbuf,
                0,
                sendcount,
                sdispls,
                sendtype,
                recvbuf,
                0,
                recvcount,
                rdispls,
                recvtype);
    }

    /**
     * Combines the ranks' buffers item by item, in rank order, and leaves the result at the root. The call is
     * collective. Both buffers belong to Baton until the call returns.
     *
     * @param sendbuf this rank's operands
     * @param recvbuf the room for the result; only the root's is used
     * @param count the number of items at each rank
     * @param type the datatype of one item
     * @param op the operation that combines two items, which must be the same at every rank
     * @param root the rank of the root, which must be the same at every rank
     * @throws MPIException {@code ERR_OP} if the operation has been freed or is not defined on the datatype;
     *     {@code ERR_ROOT} if the root is not a rank of this communicator; one of the
     *     <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of the
     *     <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void reduce(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op, int root) {
        CollectiveCalls.reduce(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, count, type, op, root);
    }

    /** Does {@link #reduce(Object, Object, int, Datatype, Op, int)} with a count that may exceed an int. */
    public final void reduce(
            @Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op, int root) {
        CollectiveCalls.reduce(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, count, type, op, root);
    }

    /**
     * Starts {@link #reduce(Object, Object, int, Datatype, Op, int)} and returns at once. Both buffers belong to Baton
     * until the request is complete.
     */
    public final Request iReduce(
            @Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op, int root) {
        return CollectiveCalls.reduce(this, CallStyle.START, sendbuf, 0, recvbuf, 0, count, type, op, root);
    }

    /**
     * Does {@link #iReduce(Object, Object, long, Datatype, Op, int)} with Open MPI's exact signature, which takes only
     * NIO buffers.
     */
    public final Request iReduce(
            @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op, int root) {
        return CollectiveCalls.reduce(this, CallStyle.START, sendbuf, 0, recvbuf, 0, count, type, op, root);
    }

    /**
     * Does {@link #reduce(Object, Object, int, Datatype, Op, int)} in place: the result replaces the root's operands.
     */
    public final void reduce(@Nullable Object buf, int count, Datatype type, Op op, int root) {
        CollectiveCalls.reduce(this, CallStyle.BLOCK, inPlaceAt(root, buf), 0, buf, 0, count, type, op, root);
    }

    /** Does {@link #reduce(Object, int, Datatype, Op, int)} with a count that may exceed an int. */
    public final void reduce(@Nullable Object buf, long count, Datatype type, Op op, int root) {
        CollectiveCalls.reduce(this, CallStyle.BLOCK, inPlaceAt(root, buf), 0, buf, 0, count, type, op, root);
    }

    /**
     * Starts {@link #reduce(Object, int, Datatype, Op, int)} and returns at once. The buffer belongs to Baton until the
     * request is complete.
     */
    public final Request iReduce(@Nullable Object buf, long count, Datatype type, Op op, int root) {
        return CollectiveCalls.reduce(this, CallStyle.START, inPlaceAt(root, buf), 0, buf, 0, count, type, op, root);
    }

    /**
     * Does {@link #iReduce(Object, long, Datatype, Op, int)} with Open MPI's exact signature, which takes only NIO
     * buffers.
     */
    public final Request iReduce(@Nullable Buffer buf, int count, Datatype type, Op op, int root) {
        return CollectiveCalls.reduce(this, CallStyle.START, inPlaceAt(root, buf), 0, buf, 0, count, type, op, root);
    }

    /**
     * Combines the ranks' buffers item by item, in rank order, and gives every rank the result. A floating-point result
     * has the same bits at every rank. The call is collective. Both buffers belong to Baton until the call returns.
     *
     * @param sendbuf this rank's operands
     * @param recvbuf the room for the result
     * @param count the number of items at each rank
     * @param type the datatype of one item
     * @param op the operation that combines two items, which must be the same at every rank
     * @throws MPIException {@code ERR_OP} if the operation has been freed or is not defined on the datatype; one of the
     *     <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of the
     *     <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void allReduce(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op) {
        CollectiveCalls.allReduce(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /** Does {@link #allReduce(Object, Object, int, Datatype, Op)} with a count that may exceed an int. */
    public final void allReduce(@Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op) {
        CollectiveCalls.allReduce(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /**
     * Starts {@link #allReduce(Object, Object, int, Datatype, Op)} and returns at once. Both buffers belong to Baton
     * until the request is complete.
     */
    public final Request iAllReduce(
            @Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op) {
        return CollectiveCalls.allReduce(this, CallStyle.START, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /**
     * Does {@link #iAllReduce(Object, Object, long, Datatype, Op)} with Open MPI's exact signature, which takes only
     * NIO buffers.
     */
    public final Request iAllReduce(
            @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op) {
        return CollectiveCalls.allReduce(this, CallStyle.START, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /**
     * Does {@link #allReduce(Object, Object, int, Datatype, Op)} in place: the result replaces each rank's operands.
     */
    public final void allReduce(@Nullable Object buf, int count, Datatype type, Op op) {
        CollectiveCalls.allReduce(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /** Does {@link #allReduce(Object, int, Datatype, Op)} with a count that may exceed an int. */
    public final void allReduce(@Nullable Object buf, long count, Datatype type, Op op) {
        CollectiveCalls.allReduce(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /**
     * Starts {@link #allReduce(Object, int, Datatype, Op)} and returns at once. The buffer belongs to Baton until the
     * request is complete.
     */
    public final Request iAllReduce(@Nullable Object buf, long count, Datatype type, Op op) {
        return CollectiveCalls.allReduce(this, CallStyle.START, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /**
     * Does {@link #iAllReduce(Object, long, Datatype, Op)} with Open MPI's exact signature, which takes only NIO
     * buffers.
     */
    public final Request iAllReduce(@Nullable Buffer buf, int count, Datatype type, Op op) {
        return CollectiveCalls.allReduce(this, CallStyle.START, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /**
     * Combines the ranks' buffers item by item, and deals the result out in rank order. The call is collective. Both
     * buffers belong to Baton until the call returns.
     *
     * @param sendbuf this rank's operands, as many as the counts add up to
     * @param recvbuf the room for this rank's share of the result
     * @param recvcounts the number of items that each rank gets
     * @param type the datatype of one item
     * @param op the operation that combines two items, which must be the same at every rank
     * @throws MPIException {@code ERR_OP} if the operation has been freed or is not defined on the datatype;
     *     {@code ERR_ARG} if an array has too few entries; one of the
     *     <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of the
     *     <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void reduceScatter(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op) {
        CollectiveCalls.reduceScatter(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, recvcounts, type, op);
    }

    /**
     * Starts {@link #reduceScatter(Object, Object, int[], Datatype, Op)} and returns at once. Both buffers belong to
     * Baton until the request is complete.
     */
    public final Request iReduceScatter(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op) {
        return CollectiveCalls.reduceScatter(this, CallStyle.START, sendbuf, 0, recvbuf, 0, recvcounts, type, op);
    }

    /**
     * Does {@link #iReduceScatter(Object, Object, int[], Datatype, Op)} with Open MPI's exact signature, which takes
     * only NIO buffers.
     */
    public final Request iReduceScatter(
            @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int[] recvcounts, Datatype type, Op op) {
        return CollectiveCalls.reduceScatter(this, CallStyle.START, sendbuf, 0, recvbuf, 0, recvcounts, type, op);
    }

    /**
     * Does {@link #reduceScatter(Object, Object, int[], Datatype, Op)} in place: this rank's share replaces the start
     * of its operands.
     */
    public final void reduceScatter(@Nullable Object buf, int[] recvcounts, Datatype type, Op op) {
        CollectiveCalls.reduceScatter(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, buf, 0, recvcounts, type, op);
    }

    /**
     * Starts {@link #reduceScatter(Object, int[], Datatype, Op)} and returns at once. The buffer belongs to Baton until
     * the request is complete.
     */
    public final Request iReduceScatter(@Nullable Object buf, int[] recvcounts, Datatype type, Op op) {
        return CollectiveCalls.reduceScatter(
                this, CallStyle.START, Collectives.IN_PLACE, 0, buf, 0, recvcounts, type, op);
    }

    /**
     * Does {@link #iReduceScatter(Object, int[], Datatype, Op)} with Open MPI's exact signature, which takes only NIO
     * buffers.
     */
    public final Request iReduceScatter(@Nullable Buffer buf, int[] recvcounts, Datatype type, Op op) {
        return CollectiveCalls.reduceScatter(
                this, CallStyle.START, Collectives.IN_PLACE, 0, buf, 0, recvcounts, type, op);
    }

    /**
     * Combines the ranks' buffers item by item, and deals the result out in equal blocks. The call is collective. Both
     * buffers belong to Baton until the call returns.
     *
     * @param sendbuf this rank's operands, one block for each rank
     * @param recvbuf the room for this rank's block of the result
     * @param recvcount the number of items in one block
     * @param type the datatype of one item
     * @param op the operation that combines two items, which must be the same at every rank
     * @throws MPIException {@code ERR_OP} if the operation has been freed or is not defined on the datatype; one of the
     *     <a href="package-summary.html#buffer-errors">errors of a buffer</a>; or one of the
     *     <a href="package-summary.html#collective-errors">errors of collective calls</a>
     */
    public final void reduceScatterBlock(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int recvcount, Datatype type, Op op) {
        CollectiveCalls.reduceScatterBlock(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, recvcount, type, op);
    }

    /** Does {@link #reduceScatterBlock(Object, Object, int, Datatype, Op)} with a count that may exceed an int. */
    public final void reduceScatterBlock(
            @Nullable Object sendbuf, @Nullable Object recvbuf, long recvcount, Datatype type, Op op) {
        CollectiveCalls.reduceScatterBlock(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, recvcount, type, op);
    }

    /**
     * Starts {@link #reduceScatterBlock(Object, Object, int, Datatype, Op)} and returns at once. Both buffers belong to
     * Baton until the request is complete.
     */
    public final Request iReduceScatterBlock(
            @Nullable Object sendbuf, @Nullable Object recvbuf, long recvcount, Datatype type, Op op) {
        return CollectiveCalls.reduceScatterBlock(this, CallStyle.START, sendbuf, 0, recvbuf, 0, recvcount, type, op);
    }

    /**
     * Does {@link #iReduceScatterBlock(Object, Object, long, Datatype, Op)} with Open MPI's exact signature, which
     * takes only NIO buffers.
     */
    public final Request iReduceScatterBlock(
            @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int recvcount, Datatype type, Op op) {
        return CollectiveCalls.reduceScatterBlock(this, CallStyle.START, sendbuf, 0, recvbuf, 0, recvcount, type, op);
    }

    /**
     * Does {@link #reduceScatterBlock(Object, Object, int, Datatype, Op)} in place: this rank's block replaces the
     * start of its operands.
     */
    public final void reduceScatterBlock(@Nullable Object buf, int recvcount, Datatype type, Op op) {
        CollectiveCalls.reduceScatterBlock(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, buf, 0, recvcount, type, op);
    }

    /** Does {@link #reduceScatterBlock(Object, int, Datatype, Op)} with a count that may exceed an int. */
    public final void reduceScatterBlock(@Nullable Object buf, long recvcount, Datatype type, Op op) {
        CollectiveCalls.reduceScatterBlock(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, buf, 0, recvcount, type, op);
    }

    /**
     * Starts {@link #reduceScatterBlock(Object, int, Datatype, Op)} and returns at once. The buffer belongs to Baton
     * until the request is complete.
     */
    public final Request iReduceScatterBlock(@Nullable Object buf, long recvcount, Datatype type, Op op) {
        return CollectiveCalls.reduceScatterBlock(
                this, CallStyle.START, Collectives.IN_PLACE, 0, buf, 0, recvcount, type, op);
    }

    /**
     * Does {@link #iReduceScatterBlock(Object, long, Datatype, Op)} with Open MPI's exact signature, which takes only
     * NIO buffers.
     */
    public final Request iReduceScatterBlock(@Nullable Buffer buf, int recvcount, Datatype type, Op op) {
        return CollectiveCalls.reduceScatterBlock(
                this, CallStyle.START, Collectives.IN_PLACE, 0, buf, 0, recvcount, type, op);
    }

    /**
     * Combines two buffers of this process item by item. The call does not communicate.
     *
     * @param inBuf the left operands
     * @param inOutBuf the right operands, which the result replaces
     * @param count the number of items
     * @param type the datatype of one item
     * @param op the operation that combines two items
     * @throws MPIException {@code ERR_OP} if the operation has been freed or is not defined on the datatype; or one of
     *     the <a href="package-summary.html#buffer-errors">errors of a buffer</a>
     */
    public static void reduceLocal(@Nullable Object inBuf, @Nullable Object inOutBuf, int count, Datatype type, Op op) {
        try {
            Reductions.reduceLocal(inBuf, inOutBuf, count, Op.use(op, type));
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /** The mpiJava form of {@link #getSize}. */
    public int Size() {
        return core().size();
    }

    /** The mpiJava form of {@link #getRank}. */
    public int Rank() {
        return core().rank();
    }

    /** The mpiJava form of {@link #getGroup}. */
    public Group Group() {
        return new Group(core().local().members());
    }

    /** The mpiJava form of {@link #compare}. */
    public static int Compare(Comm comm1, Comm comm2) {
        return Groups.compare(comm1.core(), comm2.core());
    }

    /** The mpiJava form of {@link #free}. */
    public void Free() {
        registry().free(core());
        core = null;
    }

    /** The mpiJava form of {@link #isNull}. */
    public boolean Is_null() {
        return isNull();
    }

    /** The mpiJava form of {@link #isInter}. */
    public boolean Test_inter() {
        return core().isInter();
    }

    /** The mpiJava form of {@link #createIntercomm}. */
    public Intercomm Create_intercomm(Comm localComm, int localLeader, int remoteLeader, int tag) {
        try {
            if (localComm.core().isInter()) {
                throw new MPIException(ErrorClass.COMM, "the local communicator must be an intracommunicator");
            }
            return new Intercomm(localComm
                    .factory()
                    .createIntercomm(
                            CollectiveKind.CREATE_INTERCOMM,
                            localLeader,
                            ErrorClass.OTHER,
                            () -> FrameMessenger.between(core(), remoteLeader, tag)));
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** The mpiJava form of {@link #setAttr}. */
    public void Attr_put(int keyval, @Nullable Object value) {
        core().attributes().set(keyval, value);
    }

    /** The mpiJava form of {@link #getAttr}. */
    public @Nullable Object Attr_get(int keyval) {
        Integer predefined = ProcessEnvironment.attribute(core().device().job(), keyval);
        return predefined != null ? predefined : core().attributes().get(keyval);
    }

    /** The mpiJava form of {@link #deleteAttr}. */
    public void Attr_delete(int keyval) {
        core().attributes().delete(keyval);
    }

    /** The mpiJava form of {@link #getTopology}. */
    public int Topo_test() {
        Topology topology = core().topology();
        return topology == null ? Constants.UNDEFINED : topology.kind();
    }

    /** The mpiJava form of {@link #abort}. */
    public void Abort(int errorcode) {
        abort(errorcode);
    }

    /** The mpiJava form of {@link #setErrhandler}. That dialect's own calls throw whatever the handler is. */
    public void Errhandler_set(Errhandler errhandler) {
        core().errors().setHandler(Checks.given("the error handler", errhandler).handler());
    }

    /** The mpiJava form of {@link #getErrhandler}. */
    public Errhandler Errorhandler_get() {
        return Errhandler.of(core().errors().handler());
    }

    /** Does {@link #send(Object, int, Datatype, int, int)} from an offset, which counts elements. */
    public void Send(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
        try {
            core().messenger().send(buf, offset, count, Datatype.use(type), dest, tag);
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** Starts {@link #Send}. The data is copied during this call. */
    public Request Isend(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
        try {
            return startSend(buf, offset, count, type, dest, tag, SendMode.STANDARD, true);
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** Returns an inactive request that does {@link #Send} each time it is started. */
    public Prequest Send_init(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
        try {
            return Prequest.sending(core(), buf, offset, count, type, dest, tag, SendMode.STANDARD);
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** Does {@link #bSend(Object, int, Datatype, int, int)} from an offset, which counts elements. */
    public void Bsend(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
        try {
            sendAndWait(buf, offset, count, type, dest, tag, SendMode.BUFFERED);
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** Starts {@link #Bsend}. The data is copied during this call. */
    public Request Ibsend(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
        try {
            return startSend(buf, offset, count, type, dest, tag, SendMode.BUFFERED, true);
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** Returns an inactive request that does {@link #Bsend} each time it is started. */
    public Prequest Bsend_init(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
        try {
            return Prequest.sending(core(), buf, offset, count, type, dest, tag, SendMode.BUFFERED);
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** Does {@link #sSend(Object, int, Datatype, int, int)} from an offset, which counts elements. */
    public void Ssend(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
        try {
            sendAndWait(buf, offset, count, type, dest, tag, SendMode.SYNCHRONOUS);
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** Starts {@link #Ssend}. The data is copied during this call. */
    public Request Issend(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
        try {
            return startSend(buf, offset, count, type, dest, tag, SendMode.SYNCHRONOUS, true);
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** Returns an inactive request that does {@link #Ssend} each time it is started. */
    public Prequest Ssend_init(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
        try {
            return Prequest.sending(core(), buf, offset, count, type, dest, tag, SendMode.SYNCHRONOUS);
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** Does {@link #rSend(Object, int, Datatype, int, int)} from an offset, which counts elements. */
    public void Rsend(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
        try {
            core().messenger().send(buf, offset, count, Datatype.use(type), dest, tag);
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** Starts {@link #Rsend}. The data is copied during this call. */
    public Request Irsend(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
        try {
            return startSend(buf, offset, count, type, dest, tag, SendMode.STANDARD, true);
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** Returns an inactive request that does {@link #Rsend} each time it is started. */
    public Prequest Rsend_init(@Nullable Object buf, int offset, int count, Datatype type, int dest, int tag) {
        try {
            return Prequest.sending(core(), buf, offset, count, type, dest, tag, SendMode.STANDARD);
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** Does {@link #recv(Object, int, Datatype, int, int)} from an offset, which counts elements. */
    public Status Recv(@Nullable Object buf, int offset, int count, Datatype type, int source, int tag) {
        try {
            return receive(buf, offset, count, type, source, tag).counted(type);
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** Starts {@link #Recv} and returns at once. The buffer belongs to Baton until the request is complete. */
    public Request Irecv(@Nullable Object buf, int offset, int count, Datatype type, int source, int tag) {
        try {
            return startReceive(buf, offset, count, type, source, tag);
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** Returns an inactive request that does {@link #Recv} each time it is started. */
    public Prequest Recv_init(@Nullable Object buf, int offset, int count, Datatype type, int source, int tag) {
        try {
            return Prequest.receiving(core(), buf, offset, count, type, source, tag);
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /**
     * Does {@link #sendRecv(Object, int, Datatype, int, int, Object, int, Datatype, int, int)} from offsets, which
     * count elements.
     */
    public Status Sendrecv(
            @Nullable Object sendbuf,
            int sendoffset,
            int sendcount,
            Datatype sendtype,
            int dest,
            int sendtag,
            @Nullable Object recvbuf,
            int recvoffset,
            int recvcount,
            Datatype recvtype,
            int source,
            int recvtag) {
        try {
            return exchange(
                            sendbuf,
                            sendoffset,
                            sendcount,
                            sendtype,
                            dest,
                            sendtag,
                            recvbuf,
                            recvoffset,
                            recvcount,
                            recvtype,
                            source,
                            recvtag)
                    .counted(recvtype);
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /**
     * Does {@link #sendRecvReplace(Object, int, Datatype, int, int, int, int)} from an offset, which counts elements.
     */
    public Status Sendrecv_replace(
            @Nullable Object buf,
            int offset,
            int count,
            Datatype type,
            int dest,
            int sendtag,
            int source,
            int recvtag) {
        return Sendrecv(buf, offset, count, type, dest, sendtag, buf, offset, count, type, source, recvtag);
    }

    /** The mpiJava form of {@link #probe}. */
    public Status Probe(int source, int tag) {
        try {
            Status status = new Status();
            core().messenger().probe(status, source, tag, false);
            return status.publish();
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** The mpiJava form of {@link #iProbe}. */
    public @Nullable Status Iprobe(int source, int tag) {
        try {
            Status status = new Status();
            return core().messenger().tryProbe(status, source, tag, false) ? status.publish() : null;
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** Does {@link #pack} from an offset, which counts elements. */
    public int Pack(@Nullable Object inbuf, int offset, int incount, Datatype type, byte[] outbuf, int position) {
        return Packing.pack(inbuf, offset, incount, Datatype.use(type), outbuf, position);
    }

    /** Does {@link #pack} from an offset, into a buffer. */
    public int Pack(@Nullable Object inbuf, int offset, int incount, Datatype type, ByteBuffer outbuf, int position) {
        return Packing.pack(inbuf, offset, incount, Datatype.use(type), outbuf, position);
    }

    /** Does {@link #unpack} to an offset, which counts elements. */
    public int Unpack(byte[] inbuf, int position, @Nullable Object outbuf, int offset, int outcount, Datatype type) {
        return Packing.unpack(inbuf, position, outbuf, offset, outcount, Datatype.use(type));
    }

    /** Does {@link #unpack} to an offset, out of a buffer. */
    public int Unpack(
            ByteBuffer inbuf, int position, @Nullable Object outbuf, int offset, int outcount, Datatype type) {
        return Packing.unpack(inbuf, position, outbuf, offset, outcount, Datatype.use(type));
    }

    /** The mpiJava form of {@link #packSize}. */
    public int Pack_size(int incount, Datatype type) {
        return Packing.size(incount, Datatype.use(type));
    }

    @DontInline
    private Request startSend(
            @Nullable Object buf,
            long offset,
            long count,
            Datatype type,
            int dest,
            int tag,
            SendMode mode,
            boolean copies) {
        Communicator communicator = core();
        Request send = new Request(communicator.errors());
        if (mode == SendMode.STANDARD && !copies) {
            communicator.messenger().startSend(send, buf, offset, count, Datatype.use(type), dest, tag);
        } else {
            communicator.messenger().startSend(send, buf, offset, count, Datatype.use(type), dest, tag, mode, copies);
        }
        return send;
    }

    private void sendAndWait(
            @Nullable Object buf, long offset, long count, Datatype type, int dest, int tag, SendMode mode) {
        startSend(buf, offset, count, type, dest, tag, mode, false).completeOwn(false);
    }

    private Status receive(@Nullable Object buf, long offset, long count, Datatype type, int source, int tag) {
        Status status = new Status();
        core().messenger().receive(status, buf, offset, count, Datatype.use(type), source, tag);
        return status.publish();
    }

    @DontInline
    private Request startReceive(@Nullable Object buf, long offset, long count, Datatype type, int source, int tag) {
        Communicator communicator = core();
        Request receive = new Request(communicator.errors());
        Type expected = Datatype.use(type);
        receive.expect(expected);
        receive.finishWith(communicator.messenger().startReceive(receive, buf, offset, count, expected, source, tag));
        return receive;
    }

    private Status exchange(
            @Nullable Object sendbuf,
            long sendoffset,
            long sendcount,
            Datatype sendtype,
            int dest,
            int sendtag,
            @Nullable Object recvbuf,
            long recvoffset,
            long recvcount,
            Datatype recvtype,
            int source,
            int recvtag) {
        Status status = new Status();
        core().messenger()
                .exchange(
                        status,
                        sendbuf,
                        sendoffset,
                        sendcount,
                        Datatype.use(sendtype),
                        dest,
                        sendtag,
                        recvbuf,
                        recvoffset,
                        recvcount,
                        Datatype.use(recvtype),
                        source,
                        recvtag);
        return status.publish();
    }

    /** Returns what a call with one buffer passes for the other, which only the root lacks. */
    private @Nullable Object inPlaceAt(int root, @Nullable Object buf) {
        return getRank() == root && !isInter() ? Collectives.IN_PLACE : buf;
    }
}
