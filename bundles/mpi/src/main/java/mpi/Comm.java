package mpi;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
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
    final MPIException raise(RuntimeException failure) {
        Communicator known = core;
        return known != null && !known.hasEnded() ? known.errors().raise(failure) : MPI.raise(failure);
    }

    /**
     * Fails this rank, because an error has cut short a call that can be neither finished nor made again. Returns the
     * error, for the caller to throw. It allocates nothing.
     */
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

    /** Returns the number of ranks; in an intercommunicator, of the local group. */
    public final int getSize() {
        try {
            return core().size();
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns this process's rank. */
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

    /** Returns {@code MPI.IDENT}, {@code CONGRUENT} if the groups are the same, {@code SIMILAR} if only their order differs, or {@code UNEQUAL}. */
    public static int compare(Comm comm1, Comm comm2) {
        try {
            return Compare(comm1, comm2);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /** Returns a communicator with the same groups, topology, attributes and error handler. Collective. */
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

    /** Makes it null. Operations under way still finish. */
    @Override
    public final void free() {
        try {
            Free();
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Waits for all members, and frees it. The connections to other jobs close when no communicator needs them. */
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
     * Joins two disjoint groups. Collective over both.
     *
     * @param localComm this process's group
     * @param localLeader the rank in {@code localComm} that talks to the other group
     * @param remoteLeader the other leader's rank in this communicator, which both leaders are in
     * @param tag tells apart calls that are made at the same time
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

    /** Stores a copy of a serialisable value, which duplicates inherit. */
    public final void setAttr(int keyval, @Nullable Object value) {
        try {
            Attr_put(keyval, value);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns a copy of an attribute, or null. The predefined ones, such as {@code MPI.TAG_UB}, are Integers. */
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

    /** Ends the whole job with this exit status. In a container or a {@code Session} it asks the launcher to, and throws. */
    public final void abort(int errorcode) {
        Lifecycle.current().termination().abort(errorcode);
    }

    /** Sets what errors do, here and in the communicators later made from this one. */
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

    /** Sends a message, and returns when the buffer may be changed. Up to 128 KiB needs no posted receive. */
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

    /** Starts {@link #send(Object, int, Datatype, int, int)}. */
    public final Request iSend(@Nullable Object buf, long count, Datatype type, int dest, int tag) {
        try {
            return startSend(buf, 0, count, type, dest, tag, SendMode.STANDARD, false);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** The same, with Open MPI's exact signature. */
    public final Request iSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) {
        try {
            return startSend(buf, 0, count, type, dest, tag, SendMode.STANDARD, false);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns an inactive request that does {@link #send(Object, int, Datatype, int, int)} each time it is started. */
    public final Prequest sendInit(@Nullable Object buf, long count, Datatype type, int dest, int tag) {
        try {
            return Prequest.sending(core(), buf, 0, count, type, dest, tag, SendMode.STANDARD);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** The same, with Open MPI's exact signature. */
    public final Prequest sendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) {
        try {
            return Prequest.sending(core(), buf, 0, count, type, dest, tag, SendMode.STANDARD);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Sends a copy that counts against the attached buffer, and returns at once. */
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

    /** Starts {@link #bSend(Object, int, Datatype, int, int)}. */
    public final Request ibSend(@Nullable Object buf, long count, Datatype type, int dest, int tag) {
        try {
            return startSend(buf, 0, count, type, dest, tag, SendMode.BUFFERED, false);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** The same, with Open MPI's exact signature. */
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

    /** The same, with Open MPI's exact signature. */
    public final Prequest bSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) {
        try {
            return Prequest.sending(core(), buf, 0, count, type, dest, tag, SendMode.BUFFERED);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Sends a message, and returns only when a receive has matched it. */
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

    /** Starts {@link #sSend(Object, int, Datatype, int, int)}. */
    public final Request isSend(@Nullable Object buf, long count, Datatype type, int dest, int tag) {
        try {
            return startSend(buf, 0, count, type, dest, tag, SendMode.SYNCHRONOUS, false);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** The same, with Open MPI's exact signature. */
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

    /** The same, with Open MPI's exact signature. */
    public final Prequest sSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) {
        try {
            return Prequest.sending(core(), buf, 0, count, type, dest, tag, SendMode.SYNCHRONOUS);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Sends to a receive that is known to be posted. Baton treats it as a standard send. */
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

    /** Starts {@link #rSend(Object, int, Datatype, int, int)}. */
    public final Request irSend(@Nullable Object buf, long count, Datatype type, int dest, int tag) {
        try {
            return startSend(buf, 0, count, type, dest, tag, SendMode.STANDARD, false);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** The same, with Open MPI's exact signature. */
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

    /** The same, with Open MPI's exact signature. */
    public final Prequest rSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag) {
        try {
            return Prequest.sending(core(), buf, 0, count, type, dest, tag, SendMode.STANDARD);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Receives a message of at most {@code count} items. Nothing past the message is touched; a longer one is {@code MPI.ERR_TRUNCATE}. The source and the tag may be wildcards. */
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

    /** Starts {@link #recv(Object, int, Datatype, int, int)}. */
    public final Request iRecv(@Nullable Object buf, long count, Datatype type, int source, int tag) {
        try {
            return startReceive(buf, 0, count, type, source, tag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** The same, with Open MPI's exact signature. */
    public final Request iRecv(@Nullable Buffer buf, int count, Datatype type, int source, int tag) {
        try {
            return startReceive(buf, 0, count, type, source, tag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns an inactive request that receives each time it is started. */
    public final Prequest recvInit(@Nullable Object buf, long count, Datatype type, int source, int tag) {
        try {
            return Prequest.receiving(core(), buf, 0, count, type, source, tag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** The same, with Open MPI's exact signature. */
    public final Prequest recvInit(@Nullable Buffer buf, int count, Datatype type, int source, int tag) {
        try {
            return Prequest.receiving(core(), buf, 0, count, type, source, tag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Sends and receives at the same time, so that ranks in a ring cannot deadlock. */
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

    /** Sends a buffer and receives into it. */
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

    /** Waits for a matching message, and describes it without receiving it. */
    public final Status probe(int source, int tag) {
        try {
            return Probe(source, tag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Does {@link #probe}, or returns null if no such message is there. */
    public final @Nullable Status iProbe(int source, int tag) {
        try {
            return Iprobe(source, tag);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Packs items into a byte array from a position, and returns the position after them. */
    public final int pack(@Nullable Object inbuf, int incount, Datatype type, byte[] outbuf, int position) {
        try {
            return Pack(inbuf, 0, incount, type, outbuf, position);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Unpacks items from a position of a byte array, and returns the position after them. */
    public final int unpack(byte[] inbuf, int position, @Nullable Object outbuf, int outcount, Datatype type) {
        try {
            return Unpack(inbuf, position, outbuf, 0, outcount, type);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns how many bytes packing so many items takes. */
    public final int packSize(int incount, Datatype type) {
        try {
            return Pack_size(incount, type);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns once every rank has called it. */
    public final void barrier() {
        CollectiveCalls.barrier(this, CallStyle.BLOCK);
    }

    /** Starts {@link #barrier()}. */
    public final Request iBarrier() {
        return CollectiveCalls.barrier(this, CallStyle.START);
    }

    /** Copies the root's buffer into everyone else's. */
    public final void bcast(@Nullable Object buf, int count, Datatype type, int root) {
        CollectiveCalls.bcast(this, CallStyle.BLOCK, buf, 0, count, type, root);
    }

    /** Does {@link #bcast(Object, int, Datatype, int)} with a count that may exceed an int. */
    public final void bcast(@Nullable Object buf, long count, Datatype type, int root) {
        CollectiveCalls.bcast(this, CallStyle.BLOCK, buf, 0, count, type, root);
    }

    /** Starts {@link #bcast(Object, int, Datatype, int)}. */
    public final Request iBcast(@Nullable Object buf, long count, Datatype type, int root) {
        return CollectiveCalls.bcast(this, CallStyle.START, buf, 0, count, type, root);
    }

    /** The same, with Open MPI's exact signature. */
    public final Request iBcast(@Nullable Buffer buf, int count, Datatype type, int root) {
        return CollectiveCalls.bcast(this, CallStyle.START, buf, 0, count, type, root);
    }

    /** Collects one block from each rank at the root, in rank order. {@code recvcount} is the size of one block. */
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

    /** Starts {@link #gather(Object, int, Datatype, Object, int, Datatype, int)}. */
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

    /** The same, with Open MPI's exact signature. */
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

    /** Gathers in place: the root's buffer already holds its own block, and the other ranks send theirs. */
    public final void gather(@Nullable Object buf, int count, Datatype type, int root) {
        CollectiveCalls.gather(this, CallStyle.BLOCK, inPlaceAt(root, buf), 0, count, type, buf, 0, count, type, root);
    }

    /** Does {@link #gather(Object, int, Datatype, int)} with a count that may exceed an int. */
    public final void gather(@Nullable Object buf, long count, Datatype type, int root) {
        CollectiveCalls.gather(this, CallStyle.BLOCK, inPlaceAt(root, buf), 0, count, type, buf, 0, count, type, root);
    }

    /** Starts {@link #gather(Object, int, Datatype, int)}. */
    public final Request iGather(@Nullable Object buf, long count, Datatype type, int root) {
        return CollectiveCalls.gather(
                this, CallStyle.START, inPlaceAt(root, buf), 0, count, type, buf, 0, count, type, root);
    }

    /** The same, with Open MPI's exact signature. */
    public final Request iGather(@Nullable Buffer buf, int count, Datatype type, int root) {
        return CollectiveCalls.gather(
                this, CallStyle.START, inPlaceAt(root, buf), 0, count, type, buf, 0, count, type, root);
    }

    /** Gathers blocks of different sizes. Rank i's lands {@code displs[i]} items into the root's buffer. */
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

    /** Starts {@link #gatherv(Object, int, Datatype, Object, int[], int[], Datatype, int)}. */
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

    /** The same, with Open MPI's exact signature. */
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

    /** The root's side of a gatherv in place. */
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

    /** Starts {@link #gatherv(Object, int[], int[], Datatype, int)}. */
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

    /** The same, with Open MPI's exact signature. */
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

    /** The side of a gatherv that the ranks other than the root call. */
    public final void gatherv(@Nullable Object sendbuf, int sendcount, Datatype sendtype, int root) {
        CollectiveCalls.gatherv(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, null, 0, null, null, null, root);
    }

    /** Does {@link #gatherv(Object, int, Datatype, int)} with a count that may exceed an int. */
    public final void gatherv(@Nullable Object sendbuf, long sendcount, Datatype sendtype, int root) {
        CollectiveCalls.gatherv(
                this, CallStyle.BLOCK, sendbuf, 0, sendcount, sendtype, null, 0, null, null, null, root);
    }

    /** Starts {@link #gatherv(Object, int, Datatype, int)}. */
    public final Request iGatherv(@Nullable Object sendbuf, long sendcount, Datatype sendtype, int root) {
        return CollectiveCalls.gatherv(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, null, 0, null, null, null, root);
    }

    /** The same, with Open MPI's exact signature. */
    public final Request iGatherv(@Nullable Buffer sendbuf, int sendcount, Datatype sendtype, int root) {
        return CollectiveCalls.gatherv(
                this, CallStyle.START, sendbuf, 0, sendcount, sendtype, null, 0, null, null, null, root);
    }

    /** Deals the root's buffer out in rank order. {@code sendcount} is the size of one block. */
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

    /** Starts {@link #scatter(Object, int, Datatype, Object, int, Datatype, int)}. */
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

    /** The same, with Open MPI's exact signature. */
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

    /** Scatters in place: the root's block stays where it is, and the other ranks receive theirs. */
    public final void scatter(@Nullable Object buf, int count, Datatype type, int root) {
        CollectiveCalls.scatter(this, CallStyle.BLOCK, buf, 0, count, type, inPlaceAt(root, buf), 0, count, type, root);
    }

    /** Does {@link #scatter(Object, int, Datatype, int)} with a count that may exceed an int. */
    public final void scatter(@Nullable Object buf, long count, Datatype type, int root) {
        CollectiveCalls.scatter(this, CallStyle.BLOCK, buf, 0, count, type, inPlaceAt(root, buf), 0, count, type, root);
    }

    /** Starts {@link #scatter(Object, int, Datatype, int)}. */
    public final Request iScatter(@Nullable Object buf, long count, Datatype type, int root) {
        return CollectiveCalls.scatter(
                this, CallStyle.START, buf, 0, count, type, inPlaceAt(root, buf), 0, count, type, root);
    }

    /** The same, with Open MPI's exact signature. */
    public final Request iScatter(@Nullable Buffer buf, int count, Datatype type, int root) {
        return CollectiveCalls.scatter(
                this, CallStyle.START, buf, 0, count, type, inPlaceAt(root, buf), 0, count, type, root);
    }

    /** Scatters blocks of different sizes. Rank i's starts {@code displs[i]} items into the root's buffer. */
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

    /** Starts {@link #scatterv(Object, int[], int[], Datatype, Object, int, Datatype, int)}. */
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

    /** The same, with Open MPI's exact signature. */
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

    /** The root's side of a scatterv in place. */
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

    /** Starts {@link #scatterv(Object, int[], int[], Datatype, int)}. */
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

    /** The same, with Open MPI's exact signature. */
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

    /** The side of a scatterv that the ranks other than the root call. */
    public final void scatterv(@Nullable Object recvbuf, int recvcount, Datatype recvtype, int root) {
        CollectiveCalls.scatterv(
                this, CallStyle.BLOCK, null, 0, null, null, null, recvbuf, 0, recvcount, recvtype, root);
    }

    /** Does {@link #scatterv(Object, int, Datatype, int)} with a count that may exceed an int. */
    public final void scatterv(@Nullable Object recvbuf, long recvcount, Datatype recvtype, int root) {
        CollectiveCalls.scatterv(
                this, CallStyle.BLOCK, null, 0, null, null, null, recvbuf, 0, recvcount, recvtype, root);
    }

    /** Starts {@link #scatterv(Object, int, Datatype, int)}. */
    public final Request iScatterv(@Nullable Object recvbuf, long recvcount, Datatype recvtype, int root) {
        return CollectiveCalls.scatterv(
                this, CallStyle.START, null, 0, null, null, null, recvbuf, 0, recvcount, recvtype, root);
    }

    /** The same, with Open MPI's exact signature. */
    public final Request iScatterv(@Nullable Buffer recvbuf, int recvcount, Datatype recvtype, int root) {
        return CollectiveCalls.scatterv(
                this, CallStyle.START, null, 0, null, null, null, recvbuf, 0, recvcount, recvtype, root);
    }

    /** Gives every rank one block from each, in rank order. */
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

    /** Starts {@link #allGather(Object, int, Datatype, Object, int, Datatype)}. */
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

    /** The same, with Open MPI's exact signature. */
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

    /** Gathers to all in place: each buffer already holds its own rank's block. */
    public final void allGather(@Nullable Object buf, int count, Datatype type) {
        CollectiveCalls.allGather(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, count, type, buf, 0, count, type);
    }

    /** Does {@link #allGather(Object, int, Datatype)} with a count that may exceed an int. */
    public final void allGather(@Nullable Object buf, long count, Datatype type) {
        CollectiveCalls.allGather(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, count, type, buf, 0, count, type);
    }

    /** Starts {@link #allGather(Object, int, Datatype)}. */
    public final Request iAllGather(@Nullable Object buf, long count, Datatype type) {
        return CollectiveCalls.allGather(
                this, CallStyle.START, Collectives.IN_PLACE, 0, count, type, buf, 0, count, type);
    }

    /** The same, with Open MPI's exact signature. */
    public final Request iAllGather(@Nullable Buffer buf, int count, Datatype type) {
        return CollectiveCalls.allGather(
                this, CallStyle.START, Collectives.IN_PLACE, 0, count, type, buf, 0, count, type);
    }

    /** Gathers blocks of different sizes to all. */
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

    /** Starts {@link #allGatherv(Object, int, Datatype, Object, int[], int[], Datatype)}. */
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

    /** The same, with Open MPI's exact signature. */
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

    /** Gathers blocks of different sizes to all, in place. */
    public final void allGatherv(@Nullable Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype) {
        CollectiveCalls.allGatherv(
                this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, 0, recvtype, recvbuf, 0, recvcount, displs, recvtype);
    }

    /** Starts {@link #allGatherv(Object, int[], int[], Datatype)}. */
    public final Request iAllGatherv(@Nullable Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype) {
        return CollectiveCalls.allGatherv(
                this, CallStyle.START, Collectives.IN_PLACE, 0, 0, recvtype, recvbuf, 0, recvcount, displs, recvtype);
    }

    /** The same, with Open MPI's exact signature. */
    public final Request iAllGatherv(@Nullable Buffer recvbuf, int[] recvcount, int[] displs, Datatype recvtype) {
        return CollectiveCalls.allGatherv(
                this, CallStyle.START, Collectives.IN_PLACE, 0, 0, recvtype, recvbuf, 0, recvcount, displs, recvtype);
    }

    /** Sends block j of rank i to be block i of rank j. The counts are those of one block. */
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

    /** Starts {@link #allToAll(Object, int, Datatype, Object, int, Datatype)}. */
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

    /** The same, with Open MPI's exact signature. */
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

    /** Exchanges blocks of different sizes, at displacements counted in items. */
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

    /** Starts {@link #allToAllv(Object, int[], int[], Datatype, Object, int[], int[], Datatype)}. */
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

    /** The same, with Open MPI's exact signature. */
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

    /** Exchanges blocks of different sizes and types, at displacements counted in bytes. */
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

    /** Starts {@link #allToAllw(Object, int[], int[], Datatype[], Object, int[], int[], Datatype[])}. */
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

    /** The same, with Open MPI's exact signature. */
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

    /** Sends one block to every neighbour in the topology, and receives one from each. */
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

    /** Starts {@link #neighborAllGather(Object, int, Datatype, Object, int, Datatype)}. */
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

    /** The same, with Open MPI's exact signature. */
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

    /** Gathers blocks of different sizes from the neighbours. */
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

    /** Starts {@link #neighborAllGatherv(Object, int, Datatype, Object, int[], int[], Datatype)}. */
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

    /** The same, with Open MPI's exact signature. */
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

    /** Sends each neighbour a block of its own, and receives one from each. */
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

    /** Starts {@link #neighborAllToAll(Object, int, Datatype, Object, int, Datatype)}. */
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

    /** The same, with Open MPI's exact signature. */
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

    /** Exchanges blocks of different sizes with the neighbours. */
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

    /** Starts {@link #neighborAllToAllv(Object, int[], int[], Datatype, Object, int[], int[], Datatype)}. */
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

    /** The same, with Open MPI's exact signature. */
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

    /** Combines the ranks' buffers item by item, leaving the result at the root. */
    public final void reduce(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op, int root) {
        CollectiveCalls.reduce(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, count, type, op, root);
    }

    /** Does {@link #reduce(Object, Object, int, Datatype, Op, int)} with a count that may exceed an int. */
    public final void reduce(
            @Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op, int root) {
        CollectiveCalls.reduce(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, count, type, op, root);
    }

    /** Starts {@link #reduce(Object, Object, int, Datatype, Op, int)}. */
    public final Request iReduce(
            @Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op, int root) {
        return CollectiveCalls.reduce(this, CallStyle.START, sendbuf, 0, recvbuf, 0, count, type, op, root);
    }

    /** The same, with Open MPI's exact signature. */
    public final Request iReduce(
            @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op, int root) {
        return CollectiveCalls.reduce(this, CallStyle.START, sendbuf, 0, recvbuf, 0, count, type, op, root);
    }

    /** Reduces in place: the result replaces the root's contribution. */
    public final void reduce(@Nullable Object buf, int count, Datatype type, Op op, int root) {
        CollectiveCalls.reduce(this, CallStyle.BLOCK, inPlaceAt(root, buf), 0, buf, 0, count, type, op, root);
    }

    /** Does {@link #reduce(Object, int, Datatype, Op, int)} with a count that may exceed an int. */
    public final void reduce(@Nullable Object buf, long count, Datatype type, Op op, int root) {
        CollectiveCalls.reduce(this, CallStyle.BLOCK, inPlaceAt(root, buf), 0, buf, 0, count, type, op, root);
    }

    /** Starts {@link #reduce(Object, int, Datatype, Op, int)}. */
    public final Request iReduce(@Nullable Object buf, long count, Datatype type, Op op, int root) {
        return CollectiveCalls.reduce(this, CallStyle.START, inPlaceAt(root, buf), 0, buf, 0, count, type, op, root);
    }

    /** The same, with Open MPI's exact signature. */
    public final Request iReduce(@Nullable Buffer buf, int count, Datatype type, Op op, int root) {
        return CollectiveCalls.reduce(this, CallStyle.START, inPlaceAt(root, buf), 0, buf, 0, count, type, op, root);
    }

    /** Combines the ranks' buffers item by item, and gives all of them the same result. */
    public final void allReduce(@Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op) {
        CollectiveCalls.allReduce(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /** Does {@link #allReduce(Object, Object, int, Datatype, Op)} with a count that may exceed an int. */
    public final void allReduce(@Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op) {
        CollectiveCalls.allReduce(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /** Starts {@link #allReduce(Object, Object, int, Datatype, Op)}. */
    public final Request iAllReduce(
            @Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op) {
        return CollectiveCalls.allReduce(this, CallStyle.START, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /** The same, with Open MPI's exact signature. */
    public final Request iAllReduce(
            @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op) {
        return CollectiveCalls.allReduce(this, CallStyle.START, sendbuf, 0, recvbuf, 0, count, type, op);
    }

    /** Reduces to all in place: the result replaces each contribution. */
    public final void allReduce(@Nullable Object buf, int count, Datatype type, Op op) {
        CollectiveCalls.allReduce(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /** Does {@link #allReduce(Object, int, Datatype, Op)} with a count that may exceed an int. */
    public final void allReduce(@Nullable Object buf, long count, Datatype type, Op op) {
        CollectiveCalls.allReduce(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /** Starts {@link #allReduce(Object, int, Datatype, Op)}. */
    public final Request iAllReduce(@Nullable Object buf, long count, Datatype type, Op op) {
        return CollectiveCalls.allReduce(this, CallStyle.START, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /** The same, with Open MPI's exact signature. */
    public final Request iAllReduce(@Nullable Buffer buf, int count, Datatype type, Op op) {
        return CollectiveCalls.allReduce(this, CallStyle.START, Collectives.IN_PLACE, 0, buf, 0, count, type, op);
    }

    /** Reduces, and deals the result out: rank i gets {@code recvcounts[i]} items. */
    public final void reduceScatter(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op) {
        CollectiveCalls.reduceScatter(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, recvcounts, type, op);
    }

    /** Starts {@link #reduceScatter(Object, Object, int[], Datatype, Op)}. */
    public final Request iReduceScatter(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op) {
        return CollectiveCalls.reduceScatter(this, CallStyle.START, sendbuf, 0, recvbuf, 0, recvcounts, type, op);
    }

    /** The same, with Open MPI's exact signature. */
    public final Request iReduceScatter(
            @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int[] recvcounts, Datatype type, Op op) {
        return CollectiveCalls.reduceScatter(this, CallStyle.START, sendbuf, 0, recvbuf, 0, recvcounts, type, op);
    }

    /** Reduces and scatters in place: this rank's share lands at the start of the buffer. */
    public final void reduceScatter(@Nullable Object buf, int[] recvcounts, Datatype type, Op op) {
        CollectiveCalls.reduceScatter(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, buf, 0, recvcounts, type, op);
    }

    /** Starts {@link #reduceScatter(Object, int[], Datatype, Op)}. */
    public final Request iReduceScatter(@Nullable Object buf, int[] recvcounts, Datatype type, Op op) {
        return CollectiveCalls.reduceScatter(
                this, CallStyle.START, Collectives.IN_PLACE, 0, buf, 0, recvcounts, type, op);
    }

    /** The same, with Open MPI's exact signature. */
    public final Request iReduceScatter(@Nullable Buffer buf, int[] recvcounts, Datatype type, Op op) {
        return CollectiveCalls.reduceScatter(
                this, CallStyle.START, Collectives.IN_PLACE, 0, buf, 0, recvcounts, type, op);
    }

    /** Reduces, and deals the result out in blocks of {@code recvcount} items. */
    public final void reduceScatterBlock(
            @Nullable Object sendbuf, @Nullable Object recvbuf, int recvcount, Datatype type, Op op) {
        CollectiveCalls.reduceScatterBlock(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, recvcount, type, op);
    }

    /** Does {@link #reduceScatterBlock(Object, Object, int, Datatype, Op)} with a count that may exceed an int. */
    public final void reduceScatterBlock(
            @Nullable Object sendbuf, @Nullable Object recvbuf, long recvcount, Datatype type, Op op) {
        CollectiveCalls.reduceScatterBlock(this, CallStyle.BLOCK, sendbuf, 0, recvbuf, 0, recvcount, type, op);
    }

    /** Starts {@link #reduceScatterBlock(Object, Object, int, Datatype, Op)}. */
    public final Request iReduceScatterBlock(
            @Nullable Object sendbuf, @Nullable Object recvbuf, long recvcount, Datatype type, Op op) {
        return CollectiveCalls.reduceScatterBlock(this, CallStyle.START, sendbuf, 0, recvbuf, 0, recvcount, type, op);
    }

    /** The same, with Open MPI's exact signature. */
    public final Request iReduceScatterBlock(
            @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int recvcount, Datatype type, Op op) {
        return CollectiveCalls.reduceScatterBlock(this, CallStyle.START, sendbuf, 0, recvbuf, 0, recvcount, type, op);
    }

    /** Reduces and scatters equal blocks in place. */
    public final void reduceScatterBlock(@Nullable Object buf, int recvcount, Datatype type, Op op) {
        CollectiveCalls.reduceScatterBlock(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, buf, 0, recvcount, type, op);
    }

    /** Does {@link #reduceScatterBlock(Object, int, Datatype, Op)} with a count that may exceed an int. */
    public final void reduceScatterBlock(@Nullable Object buf, long recvcount, Datatype type, Op op) {
        CollectiveCalls.reduceScatterBlock(this, CallStyle.BLOCK, Collectives.IN_PLACE, 0, buf, 0, recvcount, type, op);
    }

    /** Starts {@link #reduceScatterBlock(Object, int, Datatype, Op)}. */
    public final Request iReduceScatterBlock(@Nullable Object buf, long recvcount, Datatype type, Op op) {
        return CollectiveCalls.reduceScatterBlock(
                this, CallStyle.START, Collectives.IN_PLACE, 0, buf, 0, recvcount, type, op);
    }

    /** The same, with Open MPI's exact signature. */
    public final Request iReduceScatterBlock(@Nullable Buffer buf, int recvcount, Datatype type, Op op) {
        return CollectiveCalls.reduceScatterBlock(
                this, CallStyle.START, Collectives.IN_PLACE, 0, buf, 0, recvcount, type, op);
    }

    /** Combines two buffers of this process item by item, into the second. */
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

    /** Does {@link #send(Object, int, Datatype, int, int)} from an offset. */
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

    /** Does {@link #bSend(Object, int, Datatype, int, int)} from an offset. */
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

    /** Does {@link #sSend(Object, int, Datatype, int, int)} from an offset. */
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

    /** Does {@link #rSend(Object, int, Datatype, int, int)} from an offset. */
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

    /** Does {@link #recv(Object, int, Datatype, int, int)} from an offset. */
    public Status Recv(@Nullable Object buf, int offset, int count, Datatype type, int source, int tag) {
        try {
            return receive(buf, offset, count, type, source, tag).counted(type);
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** Starts {@link #Recv}. */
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

    /** Sends and receives at the same time. */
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

    /** Sends items and receives in their place. */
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

    /** Does {@link #pack} from an offset. */
    public int Pack(@Nullable Object inbuf, int offset, int incount, Datatype type, byte[] outbuf, int position) {
        return Packing.pack(inbuf, offset, incount, Datatype.use(type), outbuf, position);
    }

    /** Does {@link #pack} from an offset, into a buffer. */
    public int Pack(@Nullable Object inbuf, int offset, int incount, Datatype type, ByteBuffer outbuf, int position) {
        return Packing.pack(inbuf, offset, incount, Datatype.use(type), outbuf, position);
    }

    /** Does {@link #unpack} to an offset. */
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
