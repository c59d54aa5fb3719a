package mpi;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.batonmpi.mpi.collective.CollectiveKind;
import org.batonmpi.mpi.comm.Attributes;
import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.data.Buffers;
import org.batonmpi.mpi.data.TypeBuilder;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.error.ErrorScope;
import org.batonmpi.mpi.rma.Window;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/**
 * Memory that each rank of a communicator opens to the others. Sizes and displacement units count the elements of the
 * buffer given. An access that leaves the target's window, or lies outside an epoch, is an error at the origin.
 */
public final class Win implements Freeable {
    /** Stands for no window. */
    public static final int WIN_NULL = 0;

    /** Asks for a window whose memory only one-sided calls need to reach. */
    public static final int FLAVOR_PRIVATE = 0;

    /**
     * Asks for a window whose memory the ranks of a host can also load and store, through {@link #sharedQuery}. If they
     * cannot, the constructor fails at every rank.
     */
    public static final int FLAVOR_SHARED = 1;

    private final Comm comm;
    private final Communicator core;
    private final ErrorScope errors;
    private final Window window;
    private final long bytes;
    private final long unit;
    private final Attributes attributes = new Attributes();
    private volatile String name = "";

    /** This rank's part, with sizes in bytes. The buffer is null if the window is dynamic, or is to allocate. */
    private record Part(@Nullable Object buffer, long bytes, long unit, boolean shared) {}

    /** Opens the first {@code size} elements of a buffer, or all if it has fewer. Collective. */
    public Win(Buffer base, int size, int dispUnit, Info info, Comm comm) throws MPIException {
        this((Object) base, (long) size, dispUnit, info, comm);
    }

    /** Does the same with any kind of buffer, except a confined segment. */
    public Win(Object base, long size, int dispUnit, Info info, Comm comm) throws MPIException {
        this(part(base, size, dispUnit, null, comm), info, comm);
    }

    /**
     * Makes a window of {@code size} elements of the buffer's kind. Its memory is the buffer if that is large enough;
     * otherwise it is new, {@link #getBuffer} returns it, and {@link #free} releases it. Collective.
     *
     * @param flavor {@link #FLAVOR_PRIVATE} or {@link #FLAVOR_SHARED}
     * @throws MPIException at every rank: {@code ERR_NO_MEM} if one has no room for its memory, and {@code
     *     ERR_RMA_FLAVOR} if the window must be shared and a rank cannot map the memory of another on its host
     */
    public Win(int size, int dispUnit, Info info, Comm comm, Buffer base, int flavor) throws MPIException {
        this(part(base, size, dispUnit, flavor, comm), info, comm);
    }

    /** Makes a dynamic window, which has no memory until ranks attach some. Collective. */
    public Win(Info info, Comm comm) throws MPIException {
        this(new Part(null, 0, 1, false), info, comm);
    }

    private Win(Part part, Info info, Comm parent) {
        try {
            if (parent.core().isInter()) {
                throw new MPIException(ErrorClass.COMM, "a window needs an intracommunicator");
            }
            Map<String, String> hints = Info.entries(info);
            boolean noLocks =
                    Boolean.parseBoolean(hints.getOrDefault("no_locks", "").strip());
            this.comm = parent.duplicate(CollectiveKind.NEW_WIN);
            this.core = comm.core();
            this.errors = core.errors();
            this.bytes = part.bytes;
            this.unit = part.unit;
            try {
                this.window = new Window(core, part.buffer, bytes, unit, noLocks, part.shared);
            } catch (RuntimeException e) {
                comm.Free();
                throw e;
            }
            core.setHints(hints);
            errors.setHandler(ErrorScope.Handler.FATAL);
        } catch (RuntimeException e) {
            throw parent.raise(e);
        } catch (Error e) {
            throw Comm.cutShort(e);
        }
    }

    private static Part part(@Nullable Object given, long size, int dispUnit, @Nullable Integer flavor, Comm comm) {
        try {
            if (dispUnit <= 0) {
                throw new MPIException(ErrorClass.DISP, "the displacement unit must be above zero, not " + dispUnit);
            }
            if (flavor != null && flavor != FLAVOR_PRIVATE && flavor != FLAVOR_SHARED) {
                throw new MPIException(ErrorClass.RMA_FLAVOR, flavor + " is neither FLAVOR_PRIVATE nor FLAVOR_SHARED");
            }
            if (given == null && flavor == null && size > 0) {
                throw new MPIException(ErrorClass.BUFFER, "the buffer is null, but the size is " + size);
            }
            Object base = given != null ? given : new byte[0];
            long element = Buffers.elementBytes(base);
            long wanted = TypeBuilder.scale(size, element);
            boolean shared = flavor != null && flavor == FLAVOR_SHARED;
            if (flavor != null && wanted > Buffers.capacity(base)) {
                return new Part(null, wanted, dispUnit * element, shared);
            }
            long bytes = Math.min(checked(wanted), Buffers.capacity(base));
            Buffers.memory(base);
            return new Part(base, bytes, dispUnit * element, shared);
        } catch (RuntimeException e) {
            throw comm.raise(e);
        }
    }

    private static long extent(Object base, long size) {
        long wanted = checked(TypeBuilder.scale(size, Buffers.elementBytes(base)));
        if (wanted > Buffers.capacity(base)) {
            throw new MPIException(
                    ErrorClass.SIZE, "cannot attach " + wanted + " bytes of a buffer of " + Buffers.capacity(base));
        }
        return wanted;
    }

    private static long checked(long bytes) {
        if (bytes < 0) {
            throw new MPIException(ErrorClass.SIZE, "the size is negative");
        }
        return bytes;
    }

    private Communicator own() {
        if (core.hasEnded()) {
            throw new MPIException(ErrorClass.WIN, "the window has been freed, or its session has ended");
        }
        return core;
    }

    private Window window() {
        own();
        return window;
    }

    /** Obeys the error handler, which ends with the window. An {@link Error} may leave others waiting, so it fails the rank. */
    private MPIException raise(Throwable thrown) {
        if (!(thrown instanceof RuntimeException failure)) {
            throw Comm.cutShort((Error) thrown);
        }
        return core.hasEnded() ? MPI.raise(failure) : errors.raise(failure);
    }

    private Request request() {
        Request request = new Request(errors);
        Operations.begin(request);
        Operations.setResult(request, Device.ANY, Device.ANY, 0);
        return request;
    }

    private static boolean has(int assertion, int mode) {
        return (assertion & mode) != 0;
    }

    private static Object number(long value) {
        if (value == (int) value) {
            return (int) value;
        }
        return value;
    }

    /** Writes items to a rank's window. */
    public void put(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        put((Object) origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
    }

    /** Does the same with any kind of buffer. */
    public void put(
            Object origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            long targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        try {
            window().put(
                            origin,
                            orgCount,
                            Datatype.use(orgType),
                            targetRank,
                            targetDisp,
                            targetCount,
                            Datatype.use(targetType));
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Reads items from a rank's window. They are there after the next flush or the end of the epoch. */
    public void get(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        get((Object) origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
    }

    /** Does the same with any kind of buffer. */
    public void get(
            Object origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            long targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        try {
            window().get(
                            origin,
                            orgCount,
                            Datatype.use(orgType),
                            targetRank,
                            targetDisp,
                            targetCount,
                            Datatype.use(targetType),
                            null);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Combines items into a rank's window, atomically, with a predefined operation. */
    public void accumulate(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        accumulate((Object) origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType, op);
    }

    /** Does the same with any kind of buffer. */
    public void accumulate(
            Object origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            long targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        try {
            window().accumulate(
                            origin,
                            orgCount,
                            Datatype.use(orgType),
                            null,
                            0,
                            null,
                            targetRank,
                            targetDisp,
                            targetCount,
                            Op.use(op, targetType),
                            null);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Fetches items and then accumulates, in one atomic step. With {@link MPI#NO_OP} the origin is ignored. */
    public void getAccumulate(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            Buffer result,
            int resultCount,
            Datatype resultType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        getAccumulate(
                (Object) origin,
                orgCount,
                orgType,
                (Object) result,
                resultCount,
                resultType,
                targetRank,
                targetDisp,
                targetCount,
                targetType,
                op);
    }

    /** Does the same with any kind of buffer. */
    public void getAccumulate(
            Object origin,
            int orgCount,
            Datatype orgType,
            Object result,
            int resultCount,
            Datatype resultType,
            int targetRank,
            long targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        try {
            window().accumulate(
                            origin,
                            orgCount,
                            Datatype.use(op == MPI.NO_OP ? targetType : orgType),
                            result,
                            resultCount,
                            Datatype.use(resultType),
                            targetRank,
                            targetDisp,
                            targetCount,
                            Op.use(op, targetType),
                            null);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Does {@code put}. The request completes when the origin may be changed. */
    public Request rPut(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        return rPut((Object) origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
    }

    /** Does the same with any kind of buffer. */
    public Request rPut(
            Object origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            long targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        try {
            Request request = request();
            window().put(
                            origin,
                            orgCount,
                            Datatype.use(orgType),
                            targetRank,
                            targetDisp,
                            targetCount,
                            Datatype.use(targetType));
            errors.device().complete(request, null);
            return request;
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Does {@code get}. The request completes when the items are there. */
    public Request rGet(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        return rGet((Object) origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
    }

    /** Does the same with any kind of buffer. */
    public Request rGet(
            Object origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            long targetDisp,
            int targetCount,
            Datatype targetType)
            throws MPIException {
        try {
            Request request = request();
            window().get(
                            origin,
                            orgCount,
                            Datatype.use(orgType),
                            targetRank,
                            targetDisp,
                            targetCount,
                            Datatype.use(targetType),
                            request);
            return request;
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Does {@code accumulate}. The request completes when the origin may be changed. */
    public Request rAccumulate(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        return rAccumulate((Object) origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType, op);
    }

    /** Does the same with any kind of buffer. */
    public Request rAccumulate(
            Object origin,
            int orgCount,
            Datatype orgType,
            int targetRank,
            long targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        try {
            Request request = request();
            window().accumulate(
                            origin,
                            orgCount,
                            Datatype.use(orgType),
                            null,
                            0,
                            null,
                            targetRank,
                            targetDisp,
                            targetCount,
                            Op.use(op, targetType),
                            request);
            return request;
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Does {@code getAccumulate}. The request completes when the result is there. */
    public Request rGetAccumulate(
            Buffer origin,
            int orgCount,
            Datatype orgType,
            Buffer result,
            int resultCount,
            Datatype resultType,
            int targetRank,
            int targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        return rGetAccumulate(
                (Object) origin,
                orgCount,
                orgType,
                (Object) result,
                resultCount,
                resultType,
                targetRank,
                targetDisp,
                targetCount,
                targetType,
                op);
    }

    /** Does the same with any kind of buffer. */
    public Request rGetAccumulate(
            Object origin,
            int orgCount,
            Datatype orgType,
            Object result,
            int resultCount,
            Datatype resultType,
            int targetRank,
            long targetDisp,
            int targetCount,
            Datatype targetType,
            Op op)
            throws MPIException {
        try {
            Request request = request();
            window().accumulate(
                            origin,
                            orgCount,
                            Datatype.use(op == MPI.NO_OP ? targetType : orgType),
                            result,
                            resultCount,
                            Datatype.use(resultType),
                            targetRank,
                            targetDisp,
                            targetCount,
                            Op.use(op, targetType),
                            request);
            return request;
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Does {@code getAccumulate} for one item. */
    public void fetchAndOp(Buffer origin, Buffer result, Datatype dataType, int targetRank, int targetDisp, Op op)
            throws MPIException {
        fetchAndOp((Object) origin, (Object) result, dataType, targetRank, targetDisp, op);
    }

    /** Does the same with any kind of buffer. */
    public void fetchAndOp(Object origin, Object result, Datatype dataType, int targetRank, long targetDisp, Op op)
            throws MPIException {
        try {
            window().fetchAndOp(origin, result, targetRank, targetDisp, Op.use(op, dataType));
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Fetches one element, and in the same atomic step replaces it with the origin's if it has the compared bits. */
    public void compareAndSwap(
            Buffer origin, Buffer compare, Buffer result, Datatype targetType, int targetRank, int targetDisp)
            throws MPIException {
        compareAndSwap((Object) origin, (Object) compare, (Object) result, targetType, targetRank, targetDisp);
    }

    /** Does the same with any kind of buffer. */
    public void compareAndSwap(
            Object origin, Object compare, Object result, Datatype targetType, int targetRank, long targetDisp)
            throws MPIException {
        try {
            window().compareAndSwap(origin, compare, result, Datatype.use(targetType), targetRank, targetDisp);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Completes all accesses and begins an epoch in which any rank may access any other. Collective. */
    public void fence(int assertion) throws MPIException {
        try {
            window().epochs().fence(has(assertion, MPI.MODE_NOSUCCEED));
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Begins an epoch of access to the group's windows, once each has called {@link #post}. */
    public void start(Group group, int assertion) throws MPIException {
        try {
            window().epochs().start(group.members());
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Completes the accesses since {@link #start}, and ends that epoch. */
    public void complete() throws MPIException {
        try {
            window().epochs().complete();
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Exposes this rank's window to the group. */
    public void post(Group group, int assertion) throws MPIException {
        try {
            window().epochs().post(group.members());
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Waits until all whom {@link #post} named have called {@link #complete}, and ends that epoch. */
    public void waitFor() throws MPIException {
        try {
            window().epochs().endExposure(true);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Does {@link #waitFor} and returns true if that would not have to wait. */
    public boolean test() throws MPIException {
        try {
            return window().epochs().endExposure(false);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Waits for a rank's lock, {@link MPI#LOCK_EXCLUSIVE} or {@link MPI#LOCK_SHARED}. Ranks get it in the order in which they ask. */
    public void lock(int lockType, int rank, int assertion) throws MPIException {
        try {
            if (lockType != MPI.LOCK_EXCLUSIVE && lockType != MPI.LOCK_SHARED) {
                throw new MPIException(
                        ErrorClass.LOCKTYPE, lockType + " is neither MPI.LOCK_EXCLUSIVE nor MPI.LOCK_SHARED");
            }
            window().epochs().lock(rank, lockType == MPI.LOCK_EXCLUSIVE, has(assertion, MPI.MODE_NOCHECK));
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Completes the accesses to a rank, and gives its lock back. */
    public void unlock(int rank) throws MPIException {
        try {
            window().epochs().unlock(rank);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Takes a shared lock on every rank: one after another, unless {@link MPI#MODE_NOCHECK} is asserted. */
    public void lockAll(int assertion) throws MPIException {
        try {
            window().epochs().lockAll(has(assertion, MPI.MODE_NOCHECK));
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Completes all accesses, and gives back what {@link #lockAll} took. */
    public void unlockAll() throws MPIException {
        try {
            window().epochs().unlockAll();
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Completes the accesses to a locked rank, here and there. */
    public void flush(int rank) throws MPIException {
        try {
            window().epochs().flush(rank, true);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Does {@link #flush} for every rank. */
    public void flushAll() throws MPIException {
        try {
            window().epochs().flushAll(true);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Completes the accesses to a locked rank as far as this rank's buffers are concerned. */
    public void flushLocal(int rank) throws MPIException {
        try {
            window().epochs().flush(rank, false);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Does {@link #flushLocal} for every rank. */
    public void flushLocalAll() throws MPIException {
        try {
            window().epochs().flushAll(false);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Orders this rank's own loads and stores against the accesses of others. */
    public void sync() throws MPIException {
        try {
            window().epochs().sync();
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Adds the first {@code size} elements of a buffer to this rank's dynamic window. */
    public void attach(Object base, long size) throws MPIException {
        try {
            window().attach(base, extent(base, size));
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Takes a buffer out of this rank's dynamic window. */
    public void detach(Object base) throws MPIException {
        try {
            window().detach(base);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Returns the displacement, in bytes, at which origins find a buffer attached here. The first has zero. */
    public long getAddress(Object base) throws MPIException {
        try {
            return window().placeOf(base);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Returns this rank's memory, in native byte order. It is how a program reaches memory that the window allocated. */
    public ByteBuffer getBuffer() throws MPIException {
        try {
            return sharedQuery(own().rank());
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Returns a rank's memory for loads and stores, in native byte order. Throws if this process cannot map it. */
    public ByteBuffer sharedQuery(int rank) throws MPIException {
        try {
            MemorySegment memory = window().memoryOf(rank);
            if (!memory.isNative()) {
                throw new MPIException(ErrorClass.RMA_FLAVOR, "the window lies on the heap, so use its array");
            }
            return memory.asByteBuffer().order(ByteOrder.nativeOrder());
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Returns the ranks that share it. */
    public Group getGroup() throws MPIException {
        try {
            return new Group(own().local().members());
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Chooses what errors do. At first they are fatal. */
    public void setErrhandler(Errhandler errhandler) throws MPIException {
        try {
            own().errors().setHandler(errhandler.handler());
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Returns what errors do. */
    public Errhandler getErrhandler() throws MPIException {
        try {
            return Errhandler.of(own().errors().handler());
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Ends the job, unless the handler is {@link MPI#ERRORS_RETURN}. */
    public void callErrhandler(int errorCode) throws MPIException {
        try {
            if (own().errors().handler() != ErrorScope.Handler.RETURN) {
                throw new MPIException(errorCode, "the program called a window's error handler with code " + errorCode);
            }
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Stores a serialised copy of the value under the key. */
    public void setAttr(int keyval, Object value) throws MPIException {
        try {
            own();
            attributes.set(keyval, value);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Returns a copy of the value under the key, or null. {@link MPI#WIN_SIZE} and {@link MPI#WIN_DISP_UNIT} are in bytes, and {@link MPI#WIN_BASE} is zero. */
    public @Nullable Object getAttr(int keyval) throws MPIException {
        try {
            own();
            if (keyval == MPI.WIN_BASE || keyval == MPI.WIN_SIZE || keyval == MPI.WIN_DISP_UNIT) {
                return number(keyval == MPI.WIN_BASE ? 0 : keyval == MPI.WIN_SIZE ? bytes : unit);
            }
            return attributes.get(keyval);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Removes the value under the key. */
    public void deleteAttr(int keyval) throws MPIException {
        try {
            own();
            attributes.delete(keyval);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Returns a copy of its hints. */
    public Info getInfo() throws MPIException {
        try {
            return new Info(own().hints());
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Adds hints. Only {@code no_locks} has an effect, and only when the window is made. */
    public void setInfo(Info info) throws MPIException {
        try {
            Map<String, String> hints = new LinkedHashMap<>(own().hints());
            hints.putAll(Info.entries(info));
            own().setHints(hints);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Returns its name, which is empty until set. */
    public String getName() throws MPIException {
        try {
            own();
            return name;
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Names it, in this process only. */
    public void setName(String name) throws MPIException {
        try {
            own();
            this.name = Objects.requireNonNull(name, "name");
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /** Does the same as the method for any kind of buffer. */
    public void attach(Buffer base, int size) throws MPIException {
        attach((Object) base, (long) size);
    }

    /** Does the same as the method for any kind of buffer. */
    public void detach(Buffer base) throws MPIException {
        detach((Object) base);
    }

    /** Returns a new key for attributes. */
    public static int createKeyval() throws MPIException {
        return Datatype.createKeyval();
    }

    /** Gives a key back. */
    public static void freeKeyval(int keyval) throws MPIException {
        Datatype.freeKeyval(keyval);
    }

    /**
     * Ends it, once every rank has. Collective. A buffer that the program gave stays as it is. The memory that the window
     * allocated, and its view of other ranks' memory, are released at once: a buffer that {@link #getBuffer} or {@link
     * #sharedQuery} gave of them throws {@link IllegalStateException} from then on.
     */
    @Override
    public void free() throws MPIException {
        try {
            window().checkIdle();
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
        try {
            window.close();
        } catch (RuntimeException | Error e) {
            throw raise(e);
        } finally {
            if (!core.hasEnded()) {
                comm.Free();
            }
        }
    }
}
