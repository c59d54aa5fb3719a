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
 *
 * <p>The rank that makes an access is its <em>origin</em>, and the rank whose window it reaches is its <em>target</em>.
 * An <em>epoch</em> is the time in which accesses are allowed: between two calls of {@link #fence}, from {@link #start}
 * to {@link #complete}, or while a lock is held. A window has its own error handler, which at first ends the job.
 *
 * <p id="access-errors">An access raises {@code ERR_RMA_SYNC} outside an epoch, {@code ERR_RANK} for a bad target,
 * {@code ERR_DISP} for a negative displacement, {@code ERR_RMA_RANGE} if it leaves the target's window,
 * {@code ERR_TRUNCATE} if the data does not fit where it goes, {@code ERR_TYPE} for {@code MPI.OBJECT}, or one of the
 * <a href="package-summary.html#buffer-errors">errors of a buffer</a>. If the target refuses an access, as it does for
 * memory that is not attached, the call that completes the access raises the error. Every call on a freed window raises
 * {@code ERR_WIN}.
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

    /** Does {@link #Win(Object, long, int, Info, Comm)} with Open MPI's exact signature. */
    public Win(Buffer base, int size, int dispUnit, Info info, Comm comm) throws MPIException {
        this((Object) base, (long) size, dispUnit, info, comm);
    }

    /**
     * Makes a window of a buffer of the program. The call is collective. Until {@link #free}, other ranks may access
     * the buffer at any time that the epochs allow.
     *
     * @param base this rank's buffer, of any kind but a confined segment; may be null if the size is 0
     * @param size how many of its first elements to open; if it has fewer, all are opened
     * @param dispUnit the unit of the displacements that other ranks give for this window, in elements of the buffer
     * @param info hints, of which only {@code no_locks} has an effect; may be null
     * @param comm the intracommunicator whose ranks share the window
     * @throws MPIException {@code ERR_DISP} if the unit is not above 0; {@code ERR_SIZE} if the size is negative;
     *     {@code ERR_BUFFER} if the buffer is read-only or confined; {@code ERR_COMM} for an intercommunicator
     */
    public Win(Object base, long size, int dispUnit, Info info, Comm comm) throws MPIException {
        this(part(base, size, dispUnit, null, comm), info, comm);
    }

    /**
     * Makes a window, and allocates its memory if need be. The call is collective. The memory is the buffer if that is
     * large enough. Otherwise it is new: {@link #getBuffer} returns it, and {@link #free} releases it.
     *
     * @param size the size of this rank's window, in elements of the buffer
     * @param dispUnit the unit of the displacements that other ranks give for this window, in elements of the buffer
     * @param info hints, of which only {@code no_locks} has an effect; may be null
     * @param comm the intracommunicator whose ranks share the window
     * @param base a buffer that gives the kind of element, and the memory if it is large enough
     * @param flavor {@link #FLAVOR_PRIVATE} or {@link #FLAVOR_SHARED}
     * @throws MPIException {@code ERR_DISP} if the unit is not above 0; {@code ERR_SIZE} if the size is negative;
     *     {@code ERR_BUFFER} if the buffer is read-only or confined; {@code ERR_COMM} for an intercommunicator; and at
     *     every rank, {@code ERR_NO_MEM} if one has no room for its memory, or {@code ERR_RMA_FLAVOR} if the window
     *     must be shared and a rank cannot map the memory of another on its host
     */
    public Win(int size, int dispUnit, Info info, Comm comm, Buffer base, int flavor) throws MPIException {
        this(part(base, size, dispUnit, flavor, comm), info, comm);
    }

    /**
     * Makes a dynamic window, which has no memory until ranks {@linkplain #attach(Object, long) attach} some. The call
     * is collective.
     *
     * @param info hints, of which only {@code no_locks} has an effect; may be null
     * @param comm the intracommunicator whose ranks share the window
     * @throws MPIException {@code ERR_COMM} for an intercommunicator
     */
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

    /**
     * Does {@link #put(Object, int, Datatype, int, long, int, Datatype)} with Open MPI's exact signature, which takes
     * NIO buffers and an int displacement.
     */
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

    /**
     * Writes items to a rank's window. The origin's buffer belongs to Baton until the next flush or the end of the
     * epoch, which is also when the target is sure to have the data.
     *
     * @param origin the buffer to take the items from
     * @param orgCount the number of items in the origin's buffer
     * @param orgType the datatype of one item in the origin's buffer
     * @param targetRank the rank whose window is accessed, or {@code MPI.PROC_NULL} to do nothing
     * @param targetDisp where the access starts in that window, in the displacement units that the target chose; in a
     *     dynamic window, in bytes
     * @param targetCount the number of items in the window
     * @param targetType the datatype of one item in the window
     * @throws MPIException one of the <a href="#access-errors">errors of an access</a>
     */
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

    /**
     * Does {@link #get(Object, int, Datatype, int, long, int, Datatype)} with Open MPI's exact signature, which takes
     * NIO buffers and an int displacement.
     */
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

    /**
     * Reads items from a rank's window. The buffer belongs to Baton until the next flush or the end of the epoch, and
     * only then are the items there.
     *
     * @param origin the buffer that receives the items
     * @param orgCount the number of items in the origin's buffer
     * @param orgType the datatype of one item in the origin's buffer
     * @param targetRank the rank whose window is accessed, or {@code MPI.PROC_NULL} to do nothing
     * @param targetDisp where the access starts in that window, in the displacement units that the target chose; in a
     *     dynamic window, in bytes
     * @param targetCount the number of items in the window
     * @param targetType the datatype of one item in the window
     * @throws MPIException one of the <a href="#access-errors">errors of an access</a>
     */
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

    /**
     * Does {@link #accumulate(Object, int, Datatype, int, long, int, Datatype, Op)} with Open MPI's exact signature,
     * which takes NIO buffers and an int displacement.
     */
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

    /**
     * Combines items into a rank's window, atomically for each element. The origin's buffer belongs to Baton until the
     * next flush or the end of the epoch, which is also when the target is sure to have the data.
     *
     * @param origin the buffer to take the items from
     * @param orgCount the number of items in the origin's buffer
     * @param orgType the datatype of one item in the origin's buffer
     * @param targetRank the rank whose window is accessed, or {@code MPI.PROC_NULL} to do nothing
     * @param targetDisp where the access starts in that window, in the displacement units that the target chose; in a
     *     dynamic window, in bytes
     * @param targetCount the number of items in the window
     * @param targetType the datatype of one item in the window
     * @param op a predefined operation, which may be {@link MPI#REPLACE}
     * @throws MPIException {@code ERR_OP} if the operation is not predefined, or is not defined on the datatype;
     *     {@code ERR_TYPE} if the datatypes consist of different elements; or one of the
     *     <a href="#access-errors">errors of an access</a>
     */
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

    /**
     * Does {@link #getAccumulate(Object, int, Datatype, Object, int, Datatype, int, long, int, Datatype, Op)} with Open
     * MPI's exact signature, which takes NIO buffers and an int displacement.
     */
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

    /**
     * Fetches items from a rank's window and combines others into it, in one atomic step for each element. The buffers
     * belong to Baton until the next flush or the end of the epoch, and only then is the result there.
     *
     * @param origin the buffer to take the items from
     * @param orgCount the number of items in the origin's buffer
     * @param orgType the datatype of one item in the origin's buffer
     * @param result the buffer that receives what the window held before
     * @param resultCount the number of items that the result has room for
     * @param resultType the datatype of one item of the result
     * @param targetRank the rank whose window is accessed, or {@code MPI.PROC_NULL} to do nothing
     * @param targetDisp where the access starts in that window, in the displacement units that the target chose; in a
     *     dynamic window, in bytes
     * @param targetCount the number of items in the window
     * @param targetType the datatype of one item in the window
     * @param op a predefined operation; with {@link MPI#NO_OP} the origin is ignored and the call only reads
     * @throws MPIException {@code ERR_OP} if the operation is not predefined, or is not defined on the datatype;
     *     {@code ERR_TYPE} if the datatypes consist of different elements; or one of the
     *     <a href="#access-errors">errors of an access</a>
     */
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

    /**
     * Does {@link #rPut(Object, int, Datatype, int, long, int, Datatype)} with Open MPI's exact signature, which takes
     * NIO buffers and an int displacement.
     */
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

    /**
     * Does {@link #put(Object, int, Datatype, int, long, int, Datatype)} with a request.
     *
     * @return a request that completes when the origin's buffer may be changed, which may be before the target has the
     *     data
     */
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

    /**
     * Does {@link #rGet(Object, int, Datatype, int, long, int, Datatype)} with Open MPI's exact signature, which takes
     * NIO buffers and an int displacement.
     */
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

    /**
     * Does {@link #get(Object, int, Datatype, int, long, int, Datatype)} with a request.
     *
     * @return a request that completes when the items are in the origin's buffer
     */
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

    /**
     * Does {@link #rAccumulate(Object, int, Datatype, int, long, int, Datatype, Op)} with Open MPI's exact signature,
     * which takes NIO buffers and an int displacement.
     */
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

    /**
     * Does {@link #accumulate(Object, int, Datatype, int, long, int, Datatype, Op)} with a request.
     *
     * @return a request that completes when the origin's buffer may be changed, which may be before the target has the
     *     data
     */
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

    /**
     * Does {@link #rGetAccumulate(Object, int, Datatype, Object, int, Datatype, int, long, int, Datatype, Op)} with
     * Open MPI's exact signature, which takes NIO buffers and an int displacement.
     */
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

    /**
     * Does {@link #getAccumulate(Object, int, Datatype, Object, int, Datatype, int, long, int, Datatype, Op)} with a
     * request.
     *
     * @return a request that completes when the result is there
     */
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

    /**
     * Does {@link #fetchAndOp(Object, Object, Datatype, int, long, Op)} with Open MPI's exact signature, which takes
     * NIO buffers and an int displacement.
     */
    public void fetchAndOp(Buffer origin, Buffer result, Datatype dataType, int targetRank, int targetDisp, Op op)
            throws MPIException {
        fetchAndOp((Object) origin, (Object) result, dataType, targetRank, targetDisp, op);
    }

    /**
     * Fetches one item from a rank's window and combines another into it, atomically. The buffers belong to Baton until
     * the next flush or the end of the epoch, and only then is the result there.
     *
     * @param origin the buffer that holds the operand
     * @param result the buffer that receives what the window held before
     * @param dataType the datatype of the item
     * @param targetRank the rank whose window is accessed, or {@code MPI.PROC_NULL} to do nothing
     * @param targetDisp where the access starts in that window, in the displacement units that the target chose; in a
     *     dynamic window, in bytes
     * @param op a predefined operation, which may be {@link MPI#REPLACE}
     * @throws MPIException {@code ERR_OP} if the operation is not predefined, or is not defined on the datatype;
     *     {@code ERR_TYPE} if the datatypes consist of different elements; or one of the
     *     <a href="#access-errors">errors of an access</a>
     */
    public void fetchAndOp(Object origin, Object result, Datatype dataType, int targetRank, long targetDisp, Op op)
            throws MPIException {
        try {
            window().fetchAndOp(origin, result, targetRank, targetDisp, Op.use(op, dataType));
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /**
     * Does {@link #compareAndSwap(Object, Object, Object, Datatype, int, long)} with Open MPI's exact signature, which
     * takes NIO buffers and an int displacement.
     */
    public void compareAndSwap(
            Buffer origin, Buffer compare, Buffer result, Datatype targetType, int targetRank, int targetDisp)
            throws MPIException {
        compareAndSwap((Object) origin, (Object) compare, (Object) result, targetType, targetRank, targetDisp);
    }

    /**
     * Fetches one element from a rank's window, and in the same atomic step replaces it if it has the expected bits.
     * The buffers belong to Baton until the next flush or the end of the epoch, and only then is the result there.
     *
     * @param origin the buffer that holds the new value
     * @param compare the buffer that holds the expected value
     * @param result the buffer that receives what the window held before
     * @param targetType the datatype of the element
     * @param targetRank the rank whose window is accessed, or {@code MPI.PROC_NULL} to do nothing
     * @param targetDisp where the access starts in that window, in the displacement units that the target chose; in a
     *     dynamic window, in bytes
     * @throws MPIException {@code ERR_TYPE} if the datatype is not a single primitive; or one of the
     *     <a href="#access-errors">errors of an access</a>
     */
    public void compareAndSwap(
            Object origin, Object compare, Object result, Datatype targetType, int targetRank, long targetDisp)
            throws MPIException {
        try {
            window().compareAndSwap(origin, compare, result, Datatype.use(targetType), targetRank, targetDisp);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /**
     * Completes all accesses, and begins an epoch in which any rank may access any other. The call is collective.
     *
     * @param assertion 0, or {@code MPI.MODE_} flags; with {@link MPI#MODE_NOSUCCEED} no new epoch begins
     * @throws MPIException {@code ERR_RMA_SYNC} if this rank holds a lock, or has called {@link #start} without
     *     {@link #complete}
     */
    public void fence(int assertion) throws MPIException {
        try {
            window().epochs().fence(has(assertion, MPI.MODE_NOSUCCEED));
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /**
     * Begins an epoch of access to the windows of a group. It waits until each member has called {@link #post}.
     *
     * @param group the targets
     * @param assertion 0, or {@code MPI.MODE_} flags, which this call ignores
     * @throws MPIException {@code ERR_RMA_SYNC} if a lock or another such epoch is open; {@code ERR_GROUP} if a member
     *     does not share the window
     */
    public void start(Group group, int assertion) throws MPIException {
        try {
            window().epochs().start(group.members());
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /**
     * Completes the accesses since {@link #start}, and ends that epoch.
     *
     * @throws MPIException {@code ERR_RMA_SYNC} if {@link #start} has not been called
     */
    public void complete() throws MPIException {
        try {
            window().epochs().complete();
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /**
     * Exposes this rank's window to a group, until {@link #waitFor}. It does not wait.
     *
     * @param group the ranks that will call {@link #start}
     * @param assertion 0, or {@code MPI.MODE_} flags, which this call ignores
     * @throws MPIException {@code ERR_RMA_SYNC} if the window is exposed already; {@code ERR_GROUP} if a member does
     *     not share the window
     */
    public void post(Group group, int assertion) throws MPIException {
        try {
            window().epochs().post(group.members());
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /**
     * Waits until all the ranks that {@link #post} named have called {@link #complete}, and ends the exposure.
     *
     * @throws MPIException {@code ERR_RMA_SYNC} if {@link #post} has not been called
     */
    public void waitFor() throws MPIException {
        try {
            window().epochs().endExposure(true);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /**
     * Does {@link #waitFor} if that needs no waiting.
     *
     * @return true if the exposure has ended
     * @throws MPIException {@code ERR_RMA_SYNC} if {@link #post} has not been called
     */
    public boolean test() throws MPIException {
        try {
            return window().epochs().endExposure(false);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /**
     * Waits for the lock of a rank's window, and begins an epoch of access to it. Ranks get the lock in the order in
     * which they ask. The target's program takes no part.
     *
     * @param lockType {@link MPI#LOCK_EXCLUSIVE}, or {@link MPI#LOCK_SHARED}, which several ranks may hold at once
     * @param rank the target's rank, or {@code MPI.PROC_NULL} to do nothing
     * @param assertion 0, or {@link MPI#MODE_NOCHECK} to promise that nobody holds or asks for a conflicting lock, so
     *     that none is taken
     * @throws MPIException {@code ERR_LOCKTYPE} for an unknown kind of lock; {@code ERR_RANK} for a bad rank;
     *     {@code ERR_RMA_SYNC} if this rank has that lock already, is in an epoch of {@link #start}, or the target gave
     *     the hint {@code no_locks}; {@code ERR_PROC_FAILED} if it has to wait and a member has died; {@code ERR_OTHER}
     *     if a rank that keeps it out has called {@link MPI#Finalize} without unlocking
     */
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

    /**
     * Completes the accesses to a rank, here and there, and gives its lock back.
     *
     * @param rank the target's rank, or {@code MPI.PROC_NULL} to do nothing
     * @throws MPIException {@code ERR_RMA_SYNC} if this rank has not locked it
     */
    public void unlock(int rank) throws MPIException {
        try {
            window().epochs().unlock(rank);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /**
     * Takes a shared lock on every rank's window, one after another. The call is not collective.
     *
     * @param assertion 0, or {@link MPI#MODE_NOCHECK} to promise that nobody holds or asks for an exclusive lock, so
     *     that none is taken
     * @throws MPIException as {@link #lock} does
     */
    public void lockAll(int assertion) throws MPIException {
        try {
            window().epochs().lockAll(has(assertion, MPI.MODE_NOCHECK));
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /**
     * Completes all accesses, and gives back the locks that {@link #lockAll} took.
     *
     * @throws MPIException {@code ERR_RMA_SYNC} if {@link #lockAll} has not been called
     */
    public void unlockAll() throws MPIException {
        try {
            window().epochs().unlockAll();
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /**
     * Completes the accesses to a rank, here and there, and keeps the lock.
     *
     * @param rank the target's rank, or {@code MPI.PROC_NULL} to do nothing
     * @throws MPIException {@code ERR_RMA_SYNC} if this rank has not locked it
     */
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

    /**
     * Waits until the buffers of the accesses to a rank belong to the program again. The target may not have the data
     * yet.
     *
     * @param rank the target's rank, or {@code MPI.PROC_NULL} to do nothing
     * @throws MPIException {@code ERR_RMA_SYNC} if this rank has not locked it
     */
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

    /**
     * Adds a buffer to this rank's dynamic window. The call is not collective. Other ranks may access the buffer until
     * it is detached, at the displacement that {@link #getAddress} gives.
     *
     * @param base the buffer, of any kind but a confined segment
     * @param size how many of its first elements to open
     * @throws MPIException {@code ERR_RMA_FLAVOR} if the window is not dynamic; {@code ERR_RMA_ATTACH} if the buffer is
     *     attached already; {@code ERR_SIZE} if the size is negative or exceeds the buffer
     */
    public void attach(Object base, long size) throws MPIException {
        try {
            window().attach(base, extent(base, size));
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /**
     * Takes a buffer out of this rank's dynamic window. The call is not collective.
     *
     * @param base the buffer that was attached
     * @throws MPIException {@code ERR_BASE} if it is not attached
     */
    public void detach(Object base) throws MPIException {
        try {
            window().detach(base);
        } catch (RuntimeException | Error e) {
            throw raise(e);
        }
    }

    /**
     * Returns where other ranks find a buffer that is attached here. The first buffer is at 0.
     *
     * @param base the buffer that was attached
     * @return the displacement, in bytes
     * @throws MPIException {@code ERR_BASE} if it is not attached
     */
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

    /**
     * Returns a rank's memory, for plain loads and stores. It may be used until {@link #free}.
     *
     * @param rank the rank that owns the memory
     * @return a view of the memory, in native byte order
     * @throws MPIException {@code ERR_RMA_FLAVOR} if this process cannot map it, or it lies on the heap;
     *     {@code ERR_RANK} for a bad rank
     */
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

    /** Does {@link #attach(Object, long)} with Open MPI's exact signature. */
    public void attach(Buffer base, int size) throws MPIException {
        attach((Object) base, (long) size);
    }

    /** Does {@link #detach(Object)} with Open MPI's exact signature. */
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
     * Ends the window, once every rank has called this. The call is collective.
     *
     * <p>A buffer that the program gave stays as it is. The memory that the window allocated, and its view of other
     * ranks' memory, are released at once: a buffer that {@link #getBuffer} or {@link #sharedQuery} gave of them throws
     * {@link IllegalStateException} from then on.
     *
     * @throws MPIException {@code ERR_RMA_SYNC} if an epoch other than a fence's is still open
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
