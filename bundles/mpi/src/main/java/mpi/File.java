package mpi;

import java.nio.Buffer;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.batonmpi.mpi.collective.CollectiveKind;
import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.Checks;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.error.ErrorScope;
import org.batonmpi.mpi.io.AccessKind;
import org.batonmpi.mpi.io.OpenFile;
import org.batonmpi.mpi.io.Storage;
import org.batonmpi.mpi.io.View;
import org.jspecify.annotations.Nullable;

/**
 * A file that the ranks of a communicator read and write together.
 *
 * <p>Each rank sees the file through its {@linkplain #setView view}. Offsets and file pointers count the view's etypes,
 * and a pointer moves by the amount asked for when the call is made. A read that meets the end of the file is no error:
 * its status has the count. A buffer may be an array, any {@link Buffer} or a {@code MemorySegment}; that of a
 * nonblocking or split call belongs to Baton until the access is complete.
 *
 * <p>Errors are thrown unless {@link #setErrhandler} says otherwise, and a collective call that fails at one rank fails
 * at all. Any thread may call, but all ranks must make the collective calls in one order. An interrupt has no effect.
 *
 * <p>An <em>etype</em> is the datatype that the view counts in, which at first is {@code MPI.BYTE}.
 *
 * <p id="access-errors">An access raises {@code ERR_ARG} for a negative offset, {@code ERR_TYPE} if the data is not
 * a whole number of etypes or is {@code MPI.OBJECT}, {@code ERR_READ_ONLY} for a write to a file opened for reading,
 * {@code ERR_ACCESS} for a read from one opened for writing, {@code ERR_UNSUPPORTED_OPERATION} if a sequential file is
 * accessed other than at the shared pointer, or one of the <a href="package-summary.html#buffer-errors">errors of a
 * buffer</a>. The file system's errors have the classes {@code ERR_NO_SPACE}, {@code ERR_QUOTA}, {@code ERR_ACCESS} and
 * the like, and otherwise {@code ERR_IO}. Every call on a closed file raises {@code ERR_FILE}.
 */
public final class File {
    private final Comm comm;
    private final Communicator core;
    private final OpenFile file;
    private final AtomicReference<@Nullable Split> split = new AtomicReference<>();
    private volatile Datatypes types = new Datatypes(MPI.BYTE, Type.BYTE, MPI.BYTE, Type.BYTE);

    /** The split collective access that has begun. */
    private record Split(AccessKind kind, boolean writes, Request request) {}

    /** The view's types as the program gave them, and what they stood for, since it may free them. */
    private record Datatypes(Datatype etype, Type element, Datatype filetype, Type tile) {}

    /**
     * Opens a file, which every rank must be able to reach. The call is collective.
     *
     * @param comm the intracommunicator whose ranks open the file
     * @param filename the file's path
     * @param amode one of {@code MPI.MODE_RDONLY}, {@code MODE_WRONLY} and {@code MODE_RDWR}, with any other
     *     {@code MODE_} flags; the same at every rank
     * @throws MPIException {@code ERR_AMODE} if the flags contradict each other; {@code ERR_NOT_SAME} if the ranks'
     *     modes differ; {@code ERR_NO_SUCH_FILE}, {@code ERR_FILE_EXISTS}, {@code ERR_ACCESS}, {@code ERR_BAD_FILE} or
     *     another class of the file system's errors; {@code ERR_COMM} for an intercommunicator
     */
    public File(Comm comm, String filename, int amode) throws MPIException {
        this(comm, filename, amode, MPI.INFO_NULL);
    }

    /**
     * Does {@link #File(Comm, String, int)} with hints. A hint whose value cannot be used raises
     * {@code ERR_INFO_VALUE}.
     */
    public File(Comm comm, String filename, int amode, @Nullable Info info) throws MPIException {
        if (Checks.given("the communicator", comm).core().isInter()) {
            throw new MPIException(ErrorClass.COMM, "a file needs an intracommunicator");
        }
        try {
            this.comm = comm.duplicate(CollectiveKind.NEW_FILE);
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
        this.core = this.comm.core();
        core.errors().setHandler(ErrorScope.Handler.RETURN);
        try {
            this.file = new OpenFile(core, filename, amode, () -> Info.entries(info));
        } catch (RuntimeException e) {
            this.comm.free();
            throw ErrorClass.translate(e);
        } catch (Error e) {
            throw Comm.cutShort(e);
        }
    }

    private <T> T get(Function<OpenFile, T> call) {
        if (core.hasEnded()) {
            MPI.check();
            throw new MPIException(ErrorClass.FILE, "the file has been closed");
        }
        try {
            return call.apply(file);
        } catch (RuntimeException e) {
            throw core.errors().raise(e);
        } catch (Error e) {
            throw Comm.cutShort(e);
        }
    }

    private void run(Consumer<OpenFile> call) {
        get(open -> {
            call.accept(open);
            return true;
        });
    }

    private Status access(
            AccessKind kind, boolean writes, long offset, @Nullable Object buf, long count, Datatype type) {
        return get(open -> Status.ofBytes(open.access(kind, writes, offset, buf, count, () -> Datatype.use(type))));
    }

    private Request start(
            AccessKind kind, boolean writes, long offset, @Nullable Object buf, long count, Datatype type) {
        return get(open -> {
            Request request = new Request(core.errors());
            request.finishWith(open.start(request, kind, writes, offset, buf, count, () -> Datatype.use(type)));
            return request;
        });
    }

    private void begin(AccessKind kind, boolean writes, long offset, @Nullable Object buf, long count, Datatype type) {
        run(_ -> {
            if (split.get() != null) {
                throw new MPIException(ErrorClass.REQUEST, "another split access to the file has not been ended");
            }
        });
        split.set(new Split(kind, writes, start(kind, writes, offset, buf, count, type)));
    }

    private Status end(AccessKind kind, boolean writes) {
        Request request = get(_ -> {
            Split begun = split.get();
            if (begun == null || begun.kind != kind || begun.writes != writes) {
                throw new MPIException(ErrorClass.REQUEST, "no split access of this kind has begun");
            }
            split.set(null);
            return begun.request;
        });
        return request.waitStatus();
    }

    /**
     * Waits for the accesses that are under way, and closes the file. It does not {@link #sync}. The call is
     * collective.
     *
     * @throws MPIException {@code ERR_FILE} if it has been closed already, or a class of the file system's errors
     */
    public void close() throws MPIException {
        run(open -> {
            try {
                open.close();
            } finally {
                comm.Free();
            }
        });
    }

    /**
     * Removes a file. The call is not collective.
     *
     * @param filename the file's path
     * @throws MPIException {@code ERR_NO_SUCH_FILE}, {@code ERR_ACCESS}, {@code ERR_BAD_FILE} or another class of the
     *     file system's errors
     */
    public static void delete(String filename) throws MPIException {
        MPI.check();
        Storage.delete(filename);
    }

    /** Removes a file. No hint applies. */
    public static void delete(String filename, @Nullable Info info) throws MPIException {
        delete(filename);
    }

    /**
     * Cuts the file short, or extends it with zeros. The file pointers stay where they are. The call is collective.
     *
     * @param size the new size in bytes, which must be the same at every rank
     * @throws MPIException {@code ERR_ARG} if the size is negative; {@code ERR_READ_ONLY} if the file was opened for
     *     reading only; or a class of the file system's errors
     */
    public void setSize(long size) throws MPIException {
        run(open -> open.resize(size, false));
    }

    /**
     * Reserves storage for the start of the file, and extends the file if it is shorter. The call is collective.
     *
     * @param size how many bytes to reserve, which must be the same at every rank
     * @throws MPIException as {@link #setSize} does
     */
    public void preallocate(long size) throws MPIException {
        run(open -> open.resize(size, true));
    }

    /** Returns the size in bytes. */
    public long getSize() throws MPIException {
        return get(OpenFile::size);
    }

    /** Returns the ranks that opened it. */
    public Group getGroup() throws MPIException {
        return get(_ -> comm.Group());
    }

    /** Returns the access mode that it was opened with. */
    public int getAMode() throws MPIException {
        return get(OpenFile::amode);
    }

    /** Changes the hints given, and keeps the others. The call is collective. */
    public void setInfo(@Nullable Info info) throws MPIException {
        run(open -> open.setHints(() -> Info.entries(info)));
    }

    /** Returns the hints in effect. */
    public Info getInfo() throws MPIException {
        return get(open -> new Info(open.hints()));
    }

    /**
     * Chooses the bytes of the file that this rank sees, and puts both file pointers at their start. The call is
     * collective.
     *
     * @param disp where the view starts, in bytes; in sequential mode, {@code MPI.DISPLACEMENT_CURRENT} stands for the
     *     shared pointer
     * @param etype the datatype that offsets count, which must have one size at every rank
     * @param filetype a pattern of etypes and holes, which repeats at its extent
     * @param datarep {@code native}; {@code internal}, which is the same; or {@code external32}, which is big-endian
     * @throws MPIException {@code ERR_TYPE} if the filetype does not consist of etypes, or has a negative displacement;
     *     {@code ERR_UNSUPPORTED_DATAREP} for an unknown representation; {@code ERR_ARG} for a negative displacement;
     *     {@code ERR_NOT_SAME} if the ranks differ where they must agree
     */
    public void setView(long disp, Datatype etype, Datatype filetype, String datarep) throws MPIException {
        setView(disp, etype, filetype, datarep, MPI.INFO_NULL);
    }

    /** Does {@link #setView(long, Datatype, Datatype, String)} and {@link #setInfo} in one call. */
    public void setView(long disp, Datatype etype, Datatype filetype, String datarep, @Nullable Info info)
            throws MPIException {
        run(open -> {
            open.setView(
                    disp, () -> Datatype.use(etype), () -> Datatype.use(filetype), datarep, () -> Info.entries(info));
            types = new Datatypes(etype, Datatype.use(etype), filetype, Datatype.use(filetype));
        });
    }

    /** Returns the view. A datatype that the program has freed since is replaced by an equal one. */
    public FileView getView() {
        Datatypes given = types;
        View view = get(OpenFile::view);
        return new FileView(
                view.displacement(),
                alive(given.etype, given.element),
                alive(given.filetype, given.tile),
                view.representation());
    }

    private static Datatype alive(Datatype given, Type type) {
        return Datatype.orNull(given) != null ? given : Datatype.derived(type, true);
    }

    /**
     * Reads at an offset, and moves no file pointer. The call is not collective. The buffer belongs to Baton until the
     * call returns.
     *
     * @param offset where the access starts in this rank's view, in etypes
     * @param buf the buffer to read into
     * @param count the number of items
     * @param type the datatype of one item in the buffer
     * @return a status with the amount that was read, which is less than asked for at the end of the file
     * @throws MPIException one of the <a href="#access-errors">errors of an access</a>
     */
    public Status readAt(long offset, @Nullable Object buf, int count, Datatype type) throws MPIException {
        return access(AccessKind.AT, false, offset, buf, count, type);
    }

    /** Does {@link #readAt(long, Object, int, Datatype)} with a count that may exceed an int. */
    public Status readAt(long offset, @Nullable Object buf, long count, Datatype type) throws MPIException {
        return access(AccessKind.AT, false, offset, buf, count, type);
    }

    /**
     * Starts {@link #readAt(long, Object, int, Datatype)} and returns at once. The buffer belongs to Baton until the
     * request is complete.
     */
    public Request iReadAt(long offset, @Nullable Buffer buf, int count, Datatype type) throws MPIException {
        return start(AccessKind.AT, false, offset, buf, count, type);
    }

    /**
     * Does {@link #iReadAt(long, Buffer, int, Datatype)} with any kind of buffer and a count that may exceed an int.
     */
    public Request iReadAt(long offset, @Nullable Object buf, long count, Datatype type) throws MPIException {
        return start(AccessKind.AT, false, offset, buf, count, type);
    }

    /**
     * Writes at an offset, and moves no file pointer. The call is not collective. The buffer belongs to Baton until the
     * call returns.
     *
     * @param offset where the access starts in this rank's view, in etypes
     * @param buf the buffer to write from
     * @param count the number of items
     * @param type the datatype of one item in the buffer
     * @return a status with the amount that was written
     * @throws MPIException one of the <a href="#access-errors">errors of an access</a>
     */
    public Status writeAt(long offset, @Nullable Object buf, int count, Datatype type) throws MPIException {
        return access(AccessKind.AT, true, offset, buf, count, type);
    }

    /** Does {@link #writeAt(long, Object, int, Datatype)} with a count that may exceed an int. */
    public Status writeAt(long offset, @Nullable Object buf, long count, Datatype type) throws MPIException {
        return access(AccessKind.AT, true, offset, buf, count, type);
    }

    /**
     * Starts {@link #writeAt(long, Object, int, Datatype)} and returns at once. The buffer belongs to Baton until the
     * request is complete.
     */
    public Request iWriteAt(long offset, @Nullable Buffer buf, int count, Datatype type) throws MPIException {
        return start(AccessKind.AT, true, offset, buf, count, type);
    }

    /**
     * Does {@link #iWriteAt(long, Buffer, int, Datatype)} with any kind of buffer and a count that may exceed an int.
     */
    public Request iWriteAt(long offset, @Nullable Object buf, long count, Datatype type) throws MPIException {
        return start(AccessKind.AT, true, offset, buf, count, type);
    }

    /**
     * Reads at an offset together with the other ranks, which lets Baton merge their accesses. The call is collective.
     * The buffer belongs to Baton until the call returns.
     *
     * @param offset where the access starts in this rank's view, in etypes
     * @param buf the buffer to read into
     * @param count the number of items
     * @param type the datatype of one item in the buffer
     * @return a status with the amount that was read, which is less than asked for at the end of the file
     * @throws MPIException one of the <a href="#access-errors">errors of an access</a>
     */
    public Status readAtAll(long offset, @Nullable Object buf, int count, Datatype type) throws MPIException {
        return access(AccessKind.AT_ALL, false, offset, buf, count, type);
    }

    /** Does {@link #readAtAll(long, Object, int, Datatype)} with a count that may exceed an int. */
    public Status readAtAll(long offset, @Nullable Object buf, long count, Datatype type) throws MPIException {
        return access(AccessKind.AT_ALL, false, offset, buf, count, type);
    }

    /**
     * Starts {@link #readAtAll(long, Object, int, Datatype)} and returns at once. The buffer belongs to Baton until the
     * request is complete.
     */
    public Request iReadAtAll(long offset, @Nullable Buffer buf, int count, Datatype type) throws MPIException {
        return start(AccessKind.AT_ALL, false, offset, buf, count, type);
    }

    /**
     * Does {@link #iReadAtAll(long, Buffer, int, Datatype)} with any kind of buffer and a count that may exceed an int.
     */
    public Request iReadAtAll(long offset, @Nullable Object buf, long count, Datatype type) throws MPIException {
        return start(AccessKind.AT_ALL, false, offset, buf, count, type);
    }

    /**
     * Starts {@link #readAtAll(long, Object, int, Datatype)} as the one split access that a file may have. The buffer
     * belongs to Baton until {@link #readAtAllEnd} returns. It raises {@code ERR_REQUEST} if another split access is
     * open.
     */
    public void readAtAllBegin(long offset, @Nullable Object buf, int count, Datatype type) throws MPIException {
        begin(AccessKind.AT_ALL, false, offset, buf, count, type);
    }

    /** Does {@link #readAtAllBegin(long, Object, int, Datatype)} with a count that may exceed an int. */
    public void readAtAllBegin(long offset, @Nullable Object buf, long count, Datatype type) throws MPIException {
        begin(AccessKind.AT_ALL, false, offset, buf, count, type);
    }

    /**
     * Waits for what {@code readAtAllBegin} started, and returns its status. The argument is ignored. It raises
     * {@code ERR_REQUEST} if no such access has begun.
     */
    public Status readAtAllEnd(@Nullable Object buf) throws MPIException {
        return end(AccessKind.AT_ALL, false);
    }

    /**
     * Writes at an offset together with the other ranks, which lets Baton merge their accesses. The call is collective.
     * The buffer belongs to Baton until the call returns.
     *
     * @param offset where the access starts in this rank's view, in etypes
     * @param buf the buffer to write from
     * @param count the number of items
     * @param type the datatype of one item in the buffer
     * @return a status with the amount that was written
     * @throws MPIException one of the <a href="#access-errors">errors of an access</a>
     */
    public Status writeAtAll(long offset, @Nullable Object buf, int count, Datatype type) throws MPIException {
        return access(AccessKind.AT_ALL, true, offset, buf, count, type);
    }

    /** Does {@link #writeAtAll(long, Object, int, Datatype)} with a count that may exceed an int. */
    public Status writeAtAll(long offset, @Nullable Object buf, long count, Datatype type) throws MPIException {
        return access(AccessKind.AT_ALL, true, offset, buf, count, type);
    }

    /**
     * Starts {@link #writeAtAll(long, Object, int, Datatype)} and returns at once. The buffer belongs to Baton until
     * the request is complete.
     */
    public Request iWriteAtAll(long offset, @Nullable Buffer buf, int count, Datatype type) throws MPIException {
        return start(AccessKind.AT_ALL, true, offset, buf, count, type);
    }

    /**
     * Does {@link #iWriteAtAll(long, Buffer, int, Datatype)} with any kind of buffer and a count that may exceed an
     * int.
     */
    public Request iWriteAtAll(long offset, @Nullable Object buf, long count, Datatype type) throws MPIException {
        return start(AccessKind.AT_ALL, true, offset, buf, count, type);
    }

    /**
     * Starts {@link #writeAtAll(long, Object, int, Datatype)} as the one split access that a file may have. The buffer
     * belongs to Baton until {@link #writeAtAllEnd} returns. It raises {@code ERR_REQUEST} if another split access is
     * open.
     */
    public void writeAtAllBegin(long offset, @Nullable Object buf, int count, Datatype type) throws MPIException {
        begin(AccessKind.AT_ALL, true, offset, buf, count, type);
    }

    /** Does {@link #writeAtAllBegin(long, Object, int, Datatype)} with a count that may exceed an int. */
    public void writeAtAllBegin(long offset, @Nullable Object buf, long count, Datatype type) throws MPIException {
        begin(AccessKind.AT_ALL, true, offset, buf, count, type);
    }

    /**
     * Waits for what {@code writeAtAllBegin} started, and returns its status. The argument is ignored. It raises
     * {@code ERR_REQUEST} if no such access has begun.
     */
    public Status writeAtAllEnd(@Nullable Object buf) throws MPIException {
        return end(AccessKind.AT_ALL, true);
    }

    /**
     * Reads at this rank's file pointer, and advances it. The call is not collective. The buffer belongs to Baton until
     * the call returns.
     *
     * @param buf the buffer to read into
     * @param count the number of items
     * @param type the datatype of one item in the buffer
     * @return a status with the amount that was read, which is less than asked for at the end of the file
     * @throws MPIException one of the <a href="#access-errors">errors of an access</a>
     */
    public Status read(@Nullable Object buf, int count, Datatype type) throws MPIException {
        return access(AccessKind.OWN, false, 0, buf, count, type);
    }

    /** Does {@link #read(Object, int, Datatype)} with a count that may exceed an int. */
    public Status read(@Nullable Object buf, long count, Datatype type) throws MPIException {
        return access(AccessKind.OWN, false, 0, buf, count, type);
    }

    /**
     * Starts {@link #read(Object, int, Datatype)} and returns at once. The buffer belongs to Baton until the request is
     * complete.
     */
    public Request iRead(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
        return start(AccessKind.OWN, false, 0, buf, count, type);
    }

    /** Does {@link #iRead(Buffer, int, Datatype)} with any kind of buffer and a count that may exceed an int. */
    public Request iRead(@Nullable Object buf, long count, Datatype type) throws MPIException {
        return start(AccessKind.OWN, false, 0, buf, count, type);
    }

    /**
     * Writes at this rank's file pointer, and advances it. The call is not collective. The buffer belongs to Baton
     * until the call returns.
     *
     * @param buf the buffer to write from
     * @param count the number of items
     * @param type the datatype of one item in the buffer
     * @return a status with the amount that was written
     * @throws MPIException one of the <a href="#access-errors">errors of an access</a>
     */
    public Status write(@Nullable Object buf, int count, Datatype type) throws MPIException {
        return access(AccessKind.OWN, true, 0, buf, count, type);
    }

    /** Does {@link #write(Object, int, Datatype)} with a count that may exceed an int. */
    public Status write(@Nullable Object buf, long count, Datatype type) throws MPIException {
        return access(AccessKind.OWN, true, 0, buf, count, type);
    }

    /**
     * Starts {@link #write(Object, int, Datatype)} and returns at once. The buffer belongs to Baton until the request
     * is complete.
     */
    public Request iWrite(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
        return start(AccessKind.OWN, true, 0, buf, count, type);
    }

    /** Does {@link #iWrite(Buffer, int, Datatype)} with any kind of buffer and a count that may exceed an int. */
    public Request iWrite(@Nullable Object buf, long count, Datatype type) throws MPIException {
        return start(AccessKind.OWN, true, 0, buf, count, type);
    }

    /**
     * Reads at this rank's file pointer together with the other ranks, and advances it. The call is collective. The
     * buffer belongs to Baton until the call returns.
     *
     * @param buf the buffer to read into
     * @param count the number of items
     * @param type the datatype of one item in the buffer
     * @return a status with the amount that was read, which is less than asked for at the end of the file
     * @throws MPIException one of the <a href="#access-errors">errors of an access</a>
     */
    public Status readAll(@Nullable Object buf, int count, Datatype type) throws MPIException {
        return access(AccessKind.OWN_ALL, false, 0, buf, count, type);
    }

    /** Does {@link #readAll(Object, int, Datatype)} with a count that may exceed an int. */
    public Status readAll(@Nullable Object buf, long count, Datatype type) throws MPIException {
        return access(AccessKind.OWN_ALL, false, 0, buf, count, type);
    }

    /**
     * Starts {@link #readAll(Object, int, Datatype)} and returns at once. The buffer belongs to Baton until the request
     * is complete.
     */
    public Request iReadAll(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
        return start(AccessKind.OWN_ALL, false, 0, buf, count, type);
    }

    /** Does {@link #iReadAll(Buffer, int, Datatype)} with any kind of buffer and a count that may exceed an int. */
    public Request iReadAll(@Nullable Object buf, long count, Datatype type) throws MPIException {
        return start(AccessKind.OWN_ALL, false, 0, buf, count, type);
    }

    /**
     * Starts {@link #readAll(Object, int, Datatype)} as the one split access that a file may have. The buffer belongs
     * to Baton until {@link #readAllEnd} returns. It raises {@code ERR_REQUEST} if another split access is open.
     */
    public void readAllBegin(@Nullable Object buf, int count, Datatype type) throws MPIException {
        begin(AccessKind.OWN_ALL, false, 0, buf, count, type);
    }

    /** Does {@link #readAllBegin(Object, int, Datatype)} with a count that may exceed an int. */
    public void readAllBegin(@Nullable Object buf, long count, Datatype type) throws MPIException {
        begin(AccessKind.OWN_ALL, false, 0, buf, count, type);
    }

    /**
     * Waits for what {@code readAllBegin} started, and returns its status. The argument is ignored. It raises
     * {@code ERR_REQUEST} if no such access has begun.
     */
    public Status readAllEnd(@Nullable Object buf) throws MPIException {
        return end(AccessKind.OWN_ALL, false);
    }

    /**
     * Writes at this rank's file pointer together with the other ranks, and advances it. The call is collective. The
     * buffer belongs to Baton until the call returns.
     *
     * @param buf the buffer to write from
     * @param count the number of items
     * @param type the datatype of one item in the buffer
     * @return a status with the amount that was written
     * @throws MPIException one of the <a href="#access-errors">errors of an access</a>
     */
    public Status writeAll(@Nullable Object buf, int count, Datatype type) throws MPIException {
        return access(AccessKind.OWN_ALL, true, 0, buf, count, type);
    }

    /** Does {@link #writeAll(Object, int, Datatype)} with a count that may exceed an int. */
    public Status writeAll(@Nullable Object buf, long count, Datatype type) throws MPIException {
        return access(AccessKind.OWN_ALL, true, 0, buf, count, type);
    }

    /**
     * Starts {@link #writeAll(Object, int, Datatype)} and returns at once. The buffer belongs to Baton until the
     * request is complete.
     */
    public Request iWriteAll(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
        return start(AccessKind.OWN_ALL, true, 0, buf, count, type);
    }

    /** Does {@link #iWriteAll(Buffer, int, Datatype)} with any kind of buffer and a count that may exceed an int. */
    public Request iWriteAll(@Nullable Object buf, long count, Datatype type) throws MPIException {
        return start(AccessKind.OWN_ALL, true, 0, buf, count, type);
    }

    /**
     * Starts {@link #writeAll(Object, int, Datatype)} as the one split access that a file may have. The buffer belongs
     * to Baton until {@link #writeAllEnd} returns. It raises {@code ERR_REQUEST} if another split access is open.
     */
    public void writeAllBegin(@Nullable Object buf, int count, Datatype type) throws MPIException {
        begin(AccessKind.OWN_ALL, true, 0, buf, count, type);
    }

    /** Does {@link #writeAllBegin(Object, int, Datatype)} with a count that may exceed an int. */
    public void writeAllBegin(@Nullable Object buf, long count, Datatype type) throws MPIException {
        begin(AccessKind.OWN_ALL, true, 0, buf, count, type);
    }

    /**
     * Waits for what {@code writeAllBegin} started, and returns its status. The argument is ignored. It raises
     * {@code ERR_REQUEST} if no such access has begun.
     */
    public Status writeAllEnd(@Nullable Object buf) throws MPIException {
        return end(AccessKind.OWN_ALL, true);
    }

    /**
     * Reads at the file pointer that all ranks share, and advances it. The call is not collective, and the ranks are
     * served in whichever order they come. The buffer belongs to Baton until the call returns.
     *
     * @param buf the buffer to read into
     * @param count the number of items
     * @param type the datatype of one item in the buffer
     * @return a status with the amount that was read, which is less than asked for at the end of the file
     * @throws MPIException one of the <a href="#access-errors">errors of an access</a>
     */
    public Status readShared(@Nullable Object buf, int count, Datatype type) throws MPIException {
        return access(AccessKind.SHARED, false, 0, buf, count, type);
    }

    /** Does {@link #readShared(Object, int, Datatype)} with a count that may exceed an int. */
    public Status readShared(@Nullable Object buf, long count, Datatype type) throws MPIException {
        return access(AccessKind.SHARED, false, 0, buf, count, type);
    }

    /**
     * Starts {@link #readShared(Object, int, Datatype)} and returns at once. The buffer belongs to Baton until the
     * request is complete.
     */
    public Request iReadShared(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
        return start(AccessKind.SHARED, false, 0, buf, count, type);
    }

    /** Does {@link #iReadShared(Buffer, int, Datatype)} with any kind of buffer and a count that may exceed an int. */
    public Request iReadShared(@Nullable Object buf, long count, Datatype type) throws MPIException {
        return start(AccessKind.SHARED, false, 0, buf, count, type);
    }

    /**
     * Writes at the file pointer that all ranks share, and advances it. The call is not collective, and the ranks are
     * served in whichever order they come. The buffer belongs to Baton until the call returns.
     *
     * @param buf the buffer to write from
     * @param count the number of items
     * @param type the datatype of one item in the buffer
     * @return a status with the amount that was written
     * @throws MPIException one of the <a href="#access-errors">errors of an access</a>
     */
    public Status writeShared(@Nullable Object buf, int count, Datatype type) throws MPIException {
        return access(AccessKind.SHARED, true, 0, buf, count, type);
    }

    /** Does {@link #writeShared(Object, int, Datatype)} with a count that may exceed an int. */
    public Status writeShared(@Nullable Object buf, long count, Datatype type) throws MPIException {
        return access(AccessKind.SHARED, true, 0, buf, count, type);
    }

    /**
     * Starts {@link #writeShared(Object, int, Datatype)} and returns at once. The buffer belongs to Baton until the
     * request is complete.
     */
    public Request iWriteShared(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
        return start(AccessKind.SHARED, true, 0, buf, count, type);
    }

    /** Does {@link #iWriteShared(Buffer, int, Datatype)} with any kind of buffer and a count that may exceed an int. */
    public Request iWriteShared(@Nullable Object buf, long count, Datatype type) throws MPIException {
        return start(AccessKind.SHARED, true, 0, buf, count, type);
    }

    /**
     * Reads at the shared file pointer, with the ranks' parts in rank order, and advances it. The call is collective.
     * The buffer belongs to Baton until the call returns.
     *
     * @param buf the buffer to read into
     * @param count the number of items
     * @param type the datatype of one item in the buffer
     * @return a status with the amount that was read, which is less than asked for at the end of the file
     * @throws MPIException one of the <a href="#access-errors">errors of an access</a>
     */
    public Status readOrdered(@Nullable Object buf, int count, Datatype type) throws MPIException {
        return access(AccessKind.ORDERED, false, 0, buf, count, type);
    }

    /** Does {@link #readOrdered(Object, int, Datatype)} with a count that may exceed an int. */
    public Status readOrdered(@Nullable Object buf, long count, Datatype type) throws MPIException {
        return access(AccessKind.ORDERED, false, 0, buf, count, type);
    }

    /**
     * Starts {@link #readOrdered(Object, int, Datatype)} as the one split access that a file may have. The buffer
     * belongs to Baton until {@link #readOrderedEnd} returns. It raises {@code ERR_REQUEST} if another split access is
     * open.
     */
    public void readOrderedBegin(@Nullable Object buf, int count, Datatype type) throws MPIException {
        begin(AccessKind.ORDERED, false, 0, buf, count, type);
    }

    /** Does {@link #readOrderedBegin(Object, int, Datatype)} with a count that may exceed an int. */
    public void readOrderedBegin(@Nullable Object buf, long count, Datatype type) throws MPIException {
        begin(AccessKind.ORDERED, false, 0, buf, count, type);
    }

    /**
     * Waits for what {@code readOrderedBegin} started, and returns its status. The argument is ignored. It raises
     * {@code ERR_REQUEST} if no such access has begun.
     */
    public Status readOrderedEnd(@Nullable Object buf) throws MPIException {
        return end(AccessKind.ORDERED, false);
    }

    /**
     * Writes at the shared file pointer, with the ranks' parts in rank order, and advances it. The call is collective.
     * The buffer belongs to Baton until the call returns.
     *
     * @param buf the buffer to write from
     * @param count the number of items
     * @param type the datatype of one item in the buffer
     * @return a status with the amount that was written
     * @throws MPIException one of the <a href="#access-errors">errors of an access</a>
     */
    public Status writeOrdered(@Nullable Object buf, int count, Datatype type) throws MPIException {
        return access(AccessKind.ORDERED, true, 0, buf, count, type);
    }

    /** Does {@link #writeOrdered(Object, int, Datatype)} with a count that may exceed an int. */
    public Status writeOrdered(@Nullable Object buf, long count, Datatype type) throws MPIException {
        return access(AccessKind.ORDERED, true, 0, buf, count, type);
    }

    /**
     * Starts {@link #writeOrdered(Object, int, Datatype)} as the one split access that a file may have. The buffer
     * belongs to Baton until {@link #writeOrderedEnd} returns. It raises {@code ERR_REQUEST} if another split access is
     * open.
     */
    public void writeOrderedBegin(@Nullable Object buf, int count, Datatype type) throws MPIException {
        begin(AccessKind.ORDERED, true, 0, buf, count, type);
    }

    /** Does {@link #writeOrderedBegin(Object, int, Datatype)} with a count that may exceed an int. */
    public void writeOrderedBegin(@Nullable Object buf, long count, Datatype type) throws MPIException {
        begin(AccessKind.ORDERED, true, 0, buf, count, type);
    }

    /**
     * Waits for what {@code writeOrderedBegin} started, and returns its status. The argument is ignored. It raises
     * {@code ERR_REQUEST} if no such access has begun.
     */
    public Status writeOrderedEnd(@Nullable Object buf) throws MPIException {
        return end(AccessKind.ORDERED, true);
    }

    /**
     * Moves this rank's file pointer. The call is not collective.
     *
     * @param offset the distance in etypes, which may be negative
     * @param whence what the offset counts from: {@code MPI.SEEK_SET} for the start of the view, {@code SEEK_CUR} for
     *     the pointer, or {@code SEEK_END} for the end of the file
     * @throws MPIException {@code ERR_ARG} if {@code whence} is unknown or the pointer would become negative;
     *     {@code ERR_UNSUPPORTED_OPERATION} in sequential mode
     */
    public void seek(long offset, int whence) throws MPIException {
        run(open -> open.seek(offset, whence));
    }

    /** Returns this rank's pointer, in etypes. */
    public long getPosition() throws MPIException {
        return get(OpenFile::position);
    }

    /**
     * Converts an offset in this rank's view to a place in the file.
     *
     * @param offset the offset in the view, in etypes
     * @return the distance from the start of the file, in bytes
     * @throws MPIException {@code ERR_ARG} if the offset is negative
     */
    public long getByteOffset(long offset) throws MPIException {
        return get(open -> open.byteOffset(offset));
    }

    /** Does {@link #seek} for the shared pointer. Collective, with the same arguments at every rank. */
    public void seekShared(long offset, int whence) throws MPIException {
        run(open -> open.seekShared(offset, whence));
    }

    /** Returns the shared pointer, in etypes. */
    public long getPositionShared() throws MPIException {
        return get(OpenFile::sharedPosition);
    }

    /** Returns a type's extent in the file, in base elements. In every representation it is the same as in memory. */
    public int getTypeExtent(Datatype type) throws MPIException {
        return get(_ -> type.getExtent());
    }

    /**
     * Sets whether each access appears to the other ranks all at once, at the price of a lock. The call is collective.
     *
     * @param atomicity true for atomic accesses; the same at every rank
     * @throws MPIException {@code ERR_UNSUPPORTED_OPERATION} if the file system's locks do not reach all ranks
     */
    public void setAtomicity(boolean atomicity) throws MPIException {
        run(open -> open.setAtomic(atomicity));
    }

    /** Tells whether accesses are atomic. */
    public boolean getAtomicity() throws MPIException {
        return get(OpenFile::isAtomic);
    }

    /**
     * Returns when what all ranks have written is on the storage device. The call is collective.
     *
     * @throws MPIException {@code ERR_IO}, {@code ERR_NO_SPACE} or another class of the file system's errors
     */
    public void sync() throws MPIException {
        run(OpenFile::sync);
    }

    /** Sets what errors do. At first they are thrown. */
    public void setErrhandler(Errhandler errhandler) throws MPIException {
        run(_ -> comm.Errhandler_set(errhandler));
    }

    /** Returns what errors do. */
    public Errhandler getErrhandler() throws MPIException {
        return get(_ -> comm.getErrhandler());
    }

    /** Ends the job, unless the handler is {@link MPI#ERRORS_RETURN}. */
    public void callErrhandler(int errorCode) throws MPIException {
        get(_ -> comm).callErrhandler(errorCode);
    }
}
