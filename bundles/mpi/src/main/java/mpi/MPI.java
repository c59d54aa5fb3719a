package mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;
import org.batonmpi.jit.DontInline;
import org.batonmpi.mpi.channel.Members;
import org.batonmpi.mpi.data.Slices;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.Checks;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.error.ErrorScope;
import org.batonmpi.mpi.memory.SharedBuffers;
import org.batonmpi.mpi.op.Builtin;
import org.batonmpi.mpi.session.Lifecycle;
import org.batonmpi.mpi.session.OpenSession;
import org.batonmpi.mpi.session.ProcessEnvironment;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.device.Device;
import org.jspecify.annotations.Nullable;

/** Starts and ends MPI, and holds its constants. */
public final class MPI {
    /** Every rank of the job. */
    public static final Intracomm COMM_WORLD = new Intracomm(null);

    /** This process alone. */
    public static final Intracomm COMM_SELF = new Intracomm(null);

    /** No communicator. */
    public static final Comm COMM_NULL = new Comm(null);

    /** The group of no processes. */
    public static final Group GROUP_EMPTY = new Group(Members.NONE);

    /** No group. */
    public static final Group GROUP_NULL = new Group(null);

    /** No request. */
    public static final Request REQUEST_NULL = new Request(null);

    /** The status of no message. */
    public static final Status EMPTY_STATUS = new Status();

    /** No hints. */
    public static final Info INFO_NULL = new Info(null);

    /** Describes how this process was started: {@code command}, {@code maxprocs}, {@code host}, {@code wdir} and more. */
    public static final Info INFO_ENV = new Info(null);

    /** Makes an error end the job. It is the default. */
    public static final Errhandler ERRORS_ARE_FATAL = new Errhandler(ErrorScope.Handler.FATAL);

    /** Makes an error end the job, as {@link Comm#abort} does. */
    public static final Errhandler ERRORS_ABORT = new Errhandler(ErrorScope.Handler.ABORT);

    /** Makes an error an {@link MPIException}. */
    public static final Errhandler ERRORS_RETURN = new Errhandler(ErrorScope.Handler.RETURN);

    /** A result of comparing groups or communicators. MPJ Express programs use these as case labels. */
    public static final int IDENT = Constants.IDENT,
            CONGRUENT = Constants.CONGRUENT,
            SIMILAR = Constants.SIMILAR,
            UNEQUAL = Constants.UNEQUAL;

    /** The number of processors that this JVM may use. */
    public static final int NUM_OF_PROCESSORS = Runtime.getRuntime().availableProcessors();

    /** The thread level of a program with one thread. */
    public static final int THREAD_SINGLE = opaque(0);

    /** The thread level at which only the main thread calls MPI. */
    public static final int THREAD_FUNNELED = opaque(1);

    /** The thread level at which one thread calls MPI at a time. */
    public static final int THREAD_SERIALIZED = opaque(2);

    /** The thread level at which any threads call at once. Baton allows that at every level. */
    public static final int THREAD_MULTIPLE = opaque(Constants.THREAD_MULTIPLE);

    /** A kind of topology. */
    public static final int CART = opaque(Constants.CART),
            GRAPH = opaque(Constants.GRAPH),
            DIST_GRAPH = opaque(Constants.DIST_GRAPH);

    /** A wildcard for receives and probes. */
    public static final int ANY_SOURCE = opaque(Device.ANY), ANY_TAG = opaque(Device.ANY);

    /** A rank that sends to and receives from do nothing. */
    public static final int PROC_NULL = opaque(Constants.PROC_NULL);

    /** What the root passes as the root of a collective on an intercommunicator. */
    public static final int ROOT = opaque(-4);

    /** No rank, index, colour or count. */
    public static final int UNDEFINED = opaque(Constants.UNDEFINED);

    /** The key of a predefined attribute of communicators. */
    public static final int TAG_UB = opaque(Constants.TAG_UB),
            HOST = opaque(Constants.HOST),
            IO = opaque(Constants.IO),
            WTIME_IS_GLOBAL = opaque(Constants.WTIME_IS_GLOBAL),
            APPNUM = opaque(Constants.APPNUM),
            LASTUSEDCODE = opaque(Constants.LASTUSEDCODE),
            UNIVERSE_SIZE = opaque(Constants.UNIVERSE_SIZE);

    /** The key of a predefined attribute of windows. */
    public static final int WIN_BASE = opaque(7), WIN_SIZE = opaque(8), WIN_DISP_UNIT = opaque(9);

    /** A key that no attribute has. */
    public static final int KEYVAL_INVALID = opaque(-1);

    /** Part of the version of the standard. */
    public static final int VERSION = opaque(3), SUBVERSION = opaque(1);

    /** The bytes that a buffered send needs beyond its data. */
    public static final int BSEND_OVERHEAD = opaque(Constants.BSEND_OVERHEAD);

    /** What MPJ Express programs add to buffer sizes. */
    public static final int SEND_OVERHEAD = opaque(0), RECV_OVERHEAD = opaque(0);

    /** A length in characters that is enough for such a string. */
    public static final int MAX_OBJECT_NAME = opaque(64),
            MAX_PORT_NAME = opaque(1024),
            MAX_DATAREP_STRING = opaque(128),
            MAX_INFO_KEY = opaque(256),
            MAX_INFO_VAL = opaque(1024);

    /** An order of array elements: row-major for C, column-major for Fortran. */
    public static final int ORDER_C = opaque(0), ORDER_FORTRAN = opaque(1);

    /** Describes a distributed array. */
    public static final int DISTRIBUTE_BLOCK = opaque(0),
            DISTRIBUTE_CYCLIC = opaque(1),
            DISTRIBUTE_NONE = opaque(2),
            DISTRIBUTE_DFLT_DARG = opaque(-1);

    /** A flag for opening a file. */
    public static final int MODE_CREATE = opaque(Constants.MODE_CREATE),
            MODE_RDONLY = opaque(Constants.MODE_RDONLY),
            MODE_WRONLY = opaque(Constants.MODE_WRONLY),
            MODE_RDWR = opaque(Constants.MODE_RDWR),
            MODE_DELETE_ON_CLOSE = opaque(Constants.MODE_DELETE_ON_CLOSE),
            MODE_UNIQUE_OPEN = opaque(Constants.MODE_UNIQUE_OPEN),
            MODE_EXCL = opaque(Constants.MODE_EXCL),
            MODE_APPEND = opaque(Constants.MODE_APPEND),
            MODE_SEQUENTIAL = opaque(Constants.MODE_SEQUENTIAL);

    /** Starts a view at the shared file pointer. */
    public static final int DISPLACEMENT_CURRENT = opaque(Constants.DISPLACEMENT_CURRENT);

    /** Where a seek counts from. */
    public static final int SEEK_SET = opaque(Constants.SEEK_SET),
            SEEK_CUR = opaque(Constants.SEEK_CUR),
            SEEK_END = opaque(Constants.SEEK_END);

    /** An assertion for synchronising a window. */
    public static final int MODE_NOCHECK = opaque(1),
            MODE_NOPRECEDE = opaque(2),
            MODE_NOPUT = opaque(4),
            MODE_NOSTORE = opaque(8),
            MODE_NOSUCCEED = opaque(16);

    /** A kind of lock on a window. */
    public static final int LOCK_EXCLUSIVE = opaque(1), LOCK_SHARED = opaque(2);

    /** The error code of no error. */
    public static final int SUCCESS = opaque(ErrorClass.SUCCESS);

    /** An error class, as {@link MPIException#getErrorClass} gives it. */
    public static final int ERR_BUFFER = opaque(ErrorClass.BUFFER),
            ERR_COUNT = opaque(ErrorClass.COUNT),
            ERR_TYPE = opaque(ErrorClass.TYPE),
            ERR_TAG = opaque(ErrorClass.TAG),
            ERR_COMM = opaque(ErrorClass.COMM),
            ERR_RANK = opaque(ErrorClass.RANK),
            ERR_REQUEST = opaque(ErrorClass.REQUEST),
            ERR_ROOT = opaque(ErrorClass.ROOT),
            ERR_GROUP = opaque(ErrorClass.GROUP),
            ERR_OP = opaque(ErrorClass.OP),
            ERR_TOPOLOGY = opaque(ErrorClass.TOPOLOGY),
            ERR_DIMS = opaque(ErrorClass.DIMS),
            ERR_ARG = opaque(ErrorClass.ARG),
            ERR_UNKNOWN = opaque(ErrorClass.UNKNOWN),
            ERR_TRUNCATE = opaque(ErrorClass.TRUNCATE),
            ERR_OTHER = opaque(ErrorClass.OTHER),
            ERR_INTERN = opaque(ErrorClass.INTERN),
            ERR_IN_STATUS = opaque(ErrorClass.IN_STATUS),
            ERR_PENDING = opaque(ErrorClass.PENDING),
            ERR_ACCESS = opaque(ErrorClass.ACCESS),
            ERR_AMODE = opaque(ErrorClass.AMODE),
            ERR_ASSERT = opaque(ErrorClass.ASSERT),
            ERR_BAD_FILE = opaque(ErrorClass.BAD_FILE),
            ERR_BASE = opaque(ErrorClass.BASE),
            ERR_CONVERSION = opaque(ErrorClass.CONVERSION),
            ERR_DISP = opaque(ErrorClass.DISP),
            ERR_DUP_DATAREP = opaque(ErrorClass.DUP_DATAREP),
            ERR_FILE_EXISTS = opaque(ErrorClass.FILE_EXISTS),
            ERR_FILE_IN_USE = opaque(ErrorClass.FILE_IN_USE),
            ERR_FILE = opaque(ErrorClass.FILE),
            ERR_INFO_KEY = opaque(ErrorClass.INFO_KEY),
            ERR_INFO_NOKEY = opaque(ErrorClass.INFO_NOKEY),
            ERR_INFO_VALUE = opaque(ErrorClass.INFO_VALUE),
            ERR_INFO = opaque(ErrorClass.INFO),
            ERR_IO = opaque(ErrorClass.IO),
            ERR_KEYVAL = opaque(ErrorClass.KEYVAL),
            ERR_LOCKTYPE = opaque(ErrorClass.LOCKTYPE),
            ERR_NAME = opaque(ErrorClass.NAME),
            ERR_NO_MEM = opaque(ErrorClass.NO_MEM),
            ERR_NOT_SAME = opaque(ErrorClass.NOT_SAME),
            ERR_NO_SPACE = opaque(ErrorClass.NO_SPACE),
            ERR_NO_SUCH_FILE = opaque(ErrorClass.NO_SUCH_FILE),
            ERR_PORT = opaque(ErrorClass.PORT),
            ERR_QUOTA = opaque(ErrorClass.QUOTA),
            ERR_READ_ONLY = opaque(ErrorClass.READ_ONLY),
            ERR_RMA_CONFLICT = opaque(ErrorClass.RMA_CONFLICT),
            ERR_RMA_SYNC = opaque(ErrorClass.RMA_SYNC),
            ERR_SERVICE = opaque(ErrorClass.SERVICE),
            ERR_SIZE = opaque(ErrorClass.SIZE),
            ERR_SPAWN = opaque(ErrorClass.SPAWN),
            ERR_UNSUPPORTED_DATAREP = opaque(ErrorClass.UNSUPPORTED_DATAREP),
            ERR_UNSUPPORTED_OPERATION = opaque(ErrorClass.UNSUPPORTED_OPERATION),
            ERR_WIN = opaque(ErrorClass.WIN),
            ERR_RMA_RANGE = opaque(ErrorClass.RMA_RANGE),
            ERR_RMA_ATTACH = opaque(ErrorClass.RMA_ATTACH),
            ERR_RMA_FLAVOR = opaque(ErrorClass.RMA_FLAVOR),
            ERR_PROC_ABORTED = opaque(ErrorClass.PROC_ABORTED),
            ERR_PROC_FAILED = opaque(ErrorClass.PROC_FAILED),
            ERR_REVOKED = opaque(ErrorClass.REVOKED),
            ERR_LASTCODE = opaque(ErrorClass.LASTCODE),
            ERR_SYSRESOURCE = opaque(ErrorClass.SYSRESOURCE);

    /** The datatype of Java's primitive of that name. */
    public static final Datatype BYTE = new Datatype(Type.BYTE),
            CHAR = new Datatype(Type.CHAR),
            SHORT = new Datatype(Type.SHORT),
            BOOLEAN = new Datatype(Type.BOOLEAN),
            INT = new Datatype(Type.INT),
            LONG = new Datatype(Type.LONG),
            FLOAT = new Datatype(Type.FLOAT),
            DOUBLE = new Datatype(Type.DOUBLE);

    /** The datatype of what {@link Comm#pack} made. */
    public static final Datatype PACKED = new Datatype(Type.PACKED);

    /** The datatype of the serialisable elements of an array of objects. */
    public static final Datatype OBJECT = new Datatype(Type.OBJECT);

    /** A real and an imaginary part. */
    public static final Datatype FLOAT_COMPLEX = new Datatype(Type.FLOAT_COMPLEX),
            DOUBLE_COMPLEX = new Datatype(Type.DOUBLE_COMPLEX);

    /** A value and an int index, for {@link #MINLOC} and {@link #MAXLOC}. */
    public static final Datatype INT2 = new Datatype(Type.INT2),
            SHORT_INT = new Datatype(Type.SHORT_INT),
            LONG_INT = new Datatype(Type.LONG_INT),
            FLOAT_INT = new Datatype(Type.FLOAT_INT),
            DOUBLE_INT = new Datatype(Type.DOUBLE_INT);

    /** A value and an index of the same type, as mpiJava has them. */
    public static final Datatype SHORT2 = new Datatype(Type.SHORT2),
            LONG2 = new Datatype(Type.LONG2),
            FLOAT2 = new Datatype(Type.FLOAT2),
            DOUBLE2 = new Datatype(Type.DOUBLE2);

    /** Marks a bound in an mpiJava struct. */
    public static final Datatype LB = new Datatype(Type.LB), UB = new Datatype(Type.UB);

    /** An arithmetic reduction. */
    public static final Op MAX = new Op(Builtin.MAX),
            MIN = new Op(Builtin.MIN),
            SUM = new Op(Builtin.SUM),
            PROD = new Op(Builtin.PROD);

    /** A logical reduction. */
    public static final Op LAND = new Op(Builtin.LAND), LOR = new Op(Builtin.LOR), LXOR = new Op(Builtin.LXOR);

    /** A bitwise reduction. */
    public static final Op BAND = new Op(Builtin.BAND), BOR = new Op(Builtin.BOR), BXOR = new Op(Builtin.BXOR);

    /** Finds the extreme value, and the lowest index that has it. */
    public static final Op MINLOC = new Op(Builtin.MINLOC), MAXLOC = new Op(Builtin.MAXLOC);

    /** An operation for accumulating in windows. */
    public static final Op REPLACE = new Op(Builtin.REPLACE), NO_OP = new Op(Builtin.NO_OP);

    /** No datatype. */
    public static final Datatype DATATYPE_NULL = new Datatype(null), NULL = DATATYPE_NULL;

    /** The layout of {@link #INT2}. */
    public static final Int2 int2 = new Int2();

    /** The layout of {@link #SHORT_INT}. */
    public static final ShortInt shortInt = new ShortInt();

    /** The layout of {@link #LONG_INT}. */
    public static final LongInt longInt = new LongInt();

    /** The layout of {@link #FLOAT_INT}. */
    public static final FloatInt floatInt = new FloatInt();

    /** The layout of {@link #DOUBLE_INT}. */
    public static final DoubleInt doubleInt = new DoubleInt();

    private static final int MPJ_LEADING_ARGUMENTS = 3;
    private static final long EPOCH_NANOS = System.nanoTime();

    /** There is no use for an instance, but the other libraries allow one. */
    public MPI() {}

    /** Keeps a constant's value out of the classes of programs. */
    private static int opaque(int value) {
        return value;
    }

    /** Throws unless MPI is running. */
    static void check() {
        Lifecycle.current();
    }

    /** Handles an error that belongs to no communicator, window or file. */
    @DontInline
    static MPIException raise(RuntimeException failure) {
        OpenSession session = Lifecycle.currentOrNull();
        return session == null ? ErrorClass.translate(failure) : session.raise(failure);
    }

    /**
     * Joins the job. Every rank must call it once, before it communicates. A process that no launcher started is a job
     * of one rank.
     *
     * @param args the arguments of {@code main}; may be null
     * @return the program's arguments, less the three that the setting {@code mpj.arguments} puts first
     * @throws MPIException if MPI is running or has been finalized, or if the job cannot be joined
     */
    public static String[] Init(String @Nullable [] args) {
        return Init_thread(args, THREAD_MULTIPLE);
    }

    /**
     * Does {@link #Init} with a thread level. Baton allows every call from any thread at every level.
     *
     * @param args the arguments of {@code main}; may be null
     * @param required one of the {@code THREAD_} constants
     * @return the level that was asked for
     * @throws MPIException {@code ERR_ARG} if the level is unknown, and otherwise as {@link #Init} does
     */
    public static int InitThread(String @Nullable [] args, int required) {
        Init_thread(args, required);
        return required;
    }

    /** Does {@link #Init} with a thread level, as FastMPJ spells it. */
    public static String[] Init_thread(String @Nullable [] args, int required) {
        if (required < THREAD_SINGLE || required > THREAD_MULTIPLE) {
            throw new MPIException(
                    ErrorClass.ARG, "the thread level " + required + " is none of MPI's THREAD_ constants");
        }
        boolean strips = Lifecycle.init(required).device().settings().isOn(Setting.MPJ_ARGUMENTS);
        if (args == null) {
            return new String[0];
        }
        return strips && args.length >= MPJ_LEADING_ARGUMENTS
                ? Arrays.copyOfRange(args, MPJ_LEADING_ARGUMENTS, args.length)
                : args;
    }

    /** Does {@link #Init} with a thread level, as MPJ Express spells it. */
    public static String[] initThread(int required, int argc, String @Nullable [] argv) {
        return Init_thread(argv, required);
    }

    /**
     * Leaves the job for good. The call is collective over the job: it waits for every rank, and finishes the sends
     * that are still under way.
     *
     * <p>Under a launcher it returns early if another rank waits for something that only this one could do, so that an
     * exception which passed through a {@code finally} block is shown. The closing then goes on in the background.
     *
     * @throws MPIException if MPI is not running; or with the error of a freed receive that has failed
     */
    public static void Finalize() {
        Lifecycle.finish();
    }

    /** Tells whether MPI has ever been started in this process. */
    public static boolean isInitialized() {
        return Lifecycle.isInitialized();
    }

    /** Tells whether {@link #Finalize} has been called. */
    public static boolean isFinalized() {
        return Lifecycle.isFinalized();
    }

    /** Returns the thread level that was asked for; after {@link #Init}, {@link #THREAD_MULTIPLE}. */
    public static int queryThread() {
        return Lifecycle.current().threadLevel();
    }

    /** Tells whether this thread started MPI. */
    public static boolean isThreadMain() {
        return Lifecycle.current().isMainThread();
    }

    /**
     * Reads a clock for measuring durations. The clocks of different ranks are not synchronised.
     *
     * @return the seconds since some moment in this process's past
     */
    public static double wtime() {
        return (System.nanoTime() - EPOCH_NANOS) * 1e-9;
    }

    /** Returns the unit of {@link #wtime}, in seconds. */
    public static double wtick() {
        return 1e-9;
    }

    /** Returns the version of the standard that this API follows. */
    public static Version getVersion() {
        return new Version(VERSION, SUBVERSION);
    }

    /** Returns the library's name and version. */
    public static String getLibVersion() {
        return ProcessEnvironment.library();
    }

    /** Returns this host's name. */
    public static String getProcessorName() {
        return ProcessEnvironment.hostName();
    }

    /**
     * Allows buffered sends up to a total size. Each message counts with its data and {@link #BSEND_OVERHEAD} bytes
     * until it has left. Baton keeps the copies on the heap, and never touches the array.
     *
     * @param buffer an array whose length is the limit, in bytes
     * @throws MPIException {@code ERR_BUFFER} if a buffer is attached already; {@code ERR_ARG} if it is null
     */
    public static void attachBuffer(byte[] buffer) {
        try {
            Buffer_attach(buffer);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /**
     * Waits until all buffered messages have left, and removes the attached buffer.
     *
     * @return the array that was attached, or null if there was none
     * @throws MPIException with the error of a buffered send that has failed
     */
    public static byte @Nullable [] detachBuffer() {
        try {
            return Buffer_detach();
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    /** Does nothing: it is a hook for profilers. */
    public static void pControl(int level, @Nullable Object obj) {}

    /**
     * Makes a direct buffer of zeros, in native byte order. From 32 KiB up it lies in shared memory if there is room,
     * so that ranks on one host copy large messages straight between such buffers. The garbage collector releases it.
     *
     * @param capacity the size, in bytes
     * @return the buffer
     * @throws IllegalArgumentException if the capacity is negative or above {@code Integer.MAX_VALUE - 128}
     */
    public static ByteBuffer newByteBuffer(int capacity) {
        return SharedBuffers.allocate(capacity);
    }

    /** Does {@link #newByteBuffer} for chars. The capacity counts chars, not bytes. */
    public static CharBuffer newCharBuffer(int capacity) {
        return SharedBuffers.allocate((long) Character.BYTES * capacity).asCharBuffer();
    }

    /** Does {@link #newByteBuffer} for shorts. The capacity counts shorts, not bytes. */
    public static ShortBuffer newShortBuffer(int capacity) {
        return SharedBuffers.allocate((long) Short.BYTES * capacity).asShortBuffer();
    }

    /** Does {@link #newByteBuffer} for ints. The capacity counts ints, not bytes. */
    public static IntBuffer newIntBuffer(int capacity) {
        return SharedBuffers.allocate((long) Integer.BYTES * capacity).asIntBuffer();
    }

    /** Does {@link #newByteBuffer} for longs. The capacity counts longs, not bytes. */
    public static LongBuffer newLongBuffer(int capacity) {
        return SharedBuffers.allocate((long) Long.BYTES * capacity).asLongBuffer();
    }

    /** Does {@link #newByteBuffer} for floats. The capacity counts floats, not bytes. */
    public static FloatBuffer newFloatBuffer(int capacity) {
        return SharedBuffers.allocate((long) Float.BYTES * capacity).asFloatBuffer();
    }

    /** Does {@link #newByteBuffer} for doubles. The capacity counts doubles, not bytes. */
    public static DoubleBuffer newDoubleBuffer(int capacity) {
        return SharedBuffers.allocate((long) Double.BYTES * capacity).asDoubleBuffer();
    }

    /**
     * Makes a view that starts further into a buffer, which is how Open MPI's dialect gives an offset. It moves the
     * original's position there, and its limit to the end.
     *
     * @param buf the original
     * @param offset where the view starts, in bytes
     * @return a buffer in native byte order that shares the original's memory
     * @throws IllegalArgumentException if the offset is outside the buffer
     */
    @DontInline
    public static ByteBuffer slice(ByteBuffer buf, int offset) {
        return Slices.remember(buf, buf.clear().position(offset).slice().order(ByteOrder.nativeOrder()));
    }

    /** Does {@link #slice(ByteBuffer, int)} for an array, whose memory the result shares. The offset counts bytes. */
    public static ByteBuffer slice(byte[] buf, int offset) {
        return slice(ByteBuffer.wrap(buf), offset);
    }

    /** Does {@link #slice(ByteBuffer, int)} for a {@code CharBuffer}. The offset counts chars. */
    @DontInline
    public static CharBuffer slice(CharBuffer buf, int offset) {
        return Slices.remember(buf, buf.clear().position(offset).slice());
    }

    /** Does {@link #slice(ByteBuffer, int)} for an array, whose memory the result shares. The offset counts chars. */
    public static CharBuffer slice(char[] buf, int offset) {
        return slice(CharBuffer.wrap(buf), offset);
    }

    /** Does {@link #slice(ByteBuffer, int)} for a {@code ShortBuffer}. The offset counts shorts. */
    @DontInline
    public static ShortBuffer slice(ShortBuffer buf, int offset) {
        return Slices.remember(buf, buf.clear().position(offset).slice());
    }

    /** Does {@link #slice(ByteBuffer, int)} for an array, whose memory the result shares. The offset counts shorts. */
    public static ShortBuffer slice(short[] buf, int offset) {
        return slice(ShortBuffer.wrap(buf), offset);
    }

    /** Does {@link #slice(ByteBuffer, int)} for a {@code IntBuffer}. The offset counts ints. */
    @DontInline
    public static IntBuffer slice(IntBuffer buf, int offset) {
        return Slices.remember(buf, buf.clear().position(offset).slice());
    }

    /** Does {@link #slice(ByteBuffer, int)} for an array, whose memory the result shares. The offset counts ints. */
    public static IntBuffer slice(int[] buf, int offset) {
        return slice(IntBuffer.wrap(buf), offset);
    }

    /** Does {@link #slice(ByteBuffer, int)} for a {@code LongBuffer}. The offset counts longs. */
    @DontInline
    public static LongBuffer slice(LongBuffer buf, int offset) {
        return Slices.remember(buf, buf.clear().position(offset).slice());
    }

    /** Does {@link #slice(ByteBuffer, int)} for an array, whose memory the result shares. The offset counts longs. */
    public static LongBuffer slice(long[] buf, int offset) {
        return slice(LongBuffer.wrap(buf), offset);
    }

    /** Does {@link #slice(ByteBuffer, int)} for a {@code FloatBuffer}. The offset counts floats. */
    @DontInline
    public static FloatBuffer slice(FloatBuffer buf, int offset) {
        return Slices.remember(buf, buf.clear().position(offset).slice());
    }

    /** Does {@link #slice(ByteBuffer, int)} for an array, whose memory the result shares. The offset counts floats. */
    public static FloatBuffer slice(float[] buf, int offset) {
        return slice(FloatBuffer.wrap(buf), offset);
    }

    /** Does {@link #slice(ByteBuffer, int)} for a {@code DoubleBuffer}. The offset counts doubles. */
    @DontInline
    public static DoubleBuffer slice(DoubleBuffer buf, int offset) {
        return Slices.remember(buf, buf.clear().position(offset).slice());
    }

    /** Does {@link #slice(ByteBuffer, int)} for an array, whose memory the result shares. The offset counts doubles. */
    public static DoubleBuffer slice(double[] buf, int offset) {
        return slice(DoubleBuffer.wrap(buf), offset);
    }

    /** The mpiJava form of {@link #isInitialized}. */
    public static boolean Initialized() {
        return isInitialized();
    }

    /** MPJ Express's form of {@link #isThreadMain}. */
    public static boolean isMainThread() {
        return isThreadMain();
    }

    /** The mpiJava form of {@link #wtime}. */
    public static double Wtime() {
        return wtime();
    }

    /** The mpiJava form of {@link #wtick}. */
    public static double Wtick() {
        return wtick();
    }

    /** The mpiJava form of {@link #getProcessorName}. */
    public static String Get_processor_name() {
        return getProcessorName();
    }

    /** Sets the error handler of {@link #COMM_WORLD}. */
    public static void Errorhandler_set(Errhandler errhandler) {
        COMM_WORLD.Errhandler_set(errhandler);
    }

    /** Returns the error handler of {@link #COMM_WORLD}. */
    public static Errhandler Errorhandler_get() {
        return COMM_WORLD.Errorhandler_get();
    }

    /** The mpiJava form of {@link #attachBuffer}. */
    public static void Buffer_attach(byte[] buffer) {
        Lifecycle.current().sendBuffer().attach(Checks.given("the buffer", buffer), buffer.length);
    }

    /** Does {@link #attachBuffer} with a buffer's capacity. */
    public static void Buffer_attach(ByteBuffer buffer) {
        Lifecycle.current().sendBuffer().attach(Checks.given("the buffer", buffer), buffer.capacity());
    }

    /** The mpiJava form of {@link #detachBuffer}. It returns null if what was attached was not an array. */
    public static byte @Nullable [] Buffer_detach() {
        try {
            return Lifecycle.current().sendBuffer().detach() instanceof byte[] array ? array : null;
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }
}
