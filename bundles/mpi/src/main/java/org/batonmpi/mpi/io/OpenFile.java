package org.batonmpi.mpi.io;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import mpi.MPIException;
import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.data.StagedData;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.spi.device.Operation;
import org.jspecify.annotations.Nullable;

/** A file that the ranks of a communicator have opened together. Offsets and pointers count the view's etypes. */
public final class OpenFile {
    private final FileGroup group;
    private final String name;
    private final AccessMode mode;
    private final Storage storage;
    private final AtomicLong pointer;
    private final SharedPointer shared;

    /** Two queues, since an independent access must end even while a collective one waits for another rank. */
    private final AccessQueue independent;

    private final AccessQueue collective;
    private volatile View view = new View(0, Type.BYTE, Type.BYTE, "native");
    private volatile Hints hints;
    private volatile boolean atomic;

    /** Opens it. The communicator must be for this file alone. */
    public OpenFile(Communicator communicator, @Nullable String path, int amode, Supplier<Map<String, String>> info) {
        group = new FileGroup(communicator);
        mode = group.each(() -> new AccessMode(amode));
        group.same("the access mode", amode);
        name = group.each(() -> Storage.checkName(path));
        hints = group.each(() -> Hints.defaults(group.size()).with(info.get(), group.size()));
        List<Storage> opened = new ArrayList<>();
        long start;
        try {
            CacheMode asked = group.each(() -> CacheMode.askedIn(info.get()));
            group.first(() -> {
                opened.add(new Storage(name, mode, true, hints.permissions()));
                return 0;
            });
            group.all(() -> {
                if (opened.isEmpty()) {
                    opened.add(new Storage(name, mode, false, 0));
                }
            });
            Coherence.agree(group, opened.getFirst(), mode, asked);
            start = mode.has(Constants.MODE_APPEND) ? group.first(opened.getFirst()::size) : 0;
        } catch (RuntimeException e) {
            opened.forEach(Storage::close);
            throw e;
        }
        storage = opened.getFirst();
        pointer = new AtomicLong(start);
        shared = new SharedPointer(communicator.served(), start);
        independent = new AccessQueue(communicator.device());
        collective = new AccessQueue(communicator.device());
    }

    /** Closes it. The descriptor is released even if that fails. */
    public void close() {
        try {
            settle();
            try {
                group.all(storage::close);
            } finally {
                if (mode.has(Constants.MODE_DELETE_ON_CLOSE)) {
                    group.first(() -> {
                        Storage.delete(name);
                        return 0;
                    });
                }
            }
        } finally {
            shared.close();
            independent.close();
            collective.close();
            storage.close();
        }
    }

    private void settle() {
        independent.drain();
        collective.drain();
    }

    public int amode() {
        return mode.bits();
    }

    public long size() {
        return storage.size();
    }

    /** Sets the size, or else reserves storage up to it. */
    public void resize(long bytes, boolean reserves) {
        settle();
        group.same("the size", bytes);
        group.first(() -> {
            mode.checkAccess(true);
            mode.checkRandomAccess();
            if (bytes < 0) {
                throw new MPIException(ErrorClass.ARG, "the size is negative: " + bytes);
            }
            if (reserves) {
                storage.allocate(bytes);
            } else {
                storage.truncate(bytes);
            }
            return 0;
        });
    }

    public void sync() {
        settle();
        group.all(storage::sync);
    }

    public Map<String, String> hints() {
        Map<String, String> entries = new LinkedHashMap<>(hints.entries());
        entries.put(CacheMode.IN_USE, storage.cacheMode().word());
        return entries;
    }

    public void setHints(Supplier<Map<String, String>> info) {
        settle();
        hints = group.each(() -> hints.with(info.get(), group.size()));
    }

    public boolean isAtomic() {
        return atomic;
    }

    public void setAtomic(boolean wanted) {
        settle();
        group.same("the atomicity", wanted ? 1 : 0);
        if (wanted && !atomic && !mode.has(Constants.MODE_RDONLY)) {
            Coherence.requireLocks(group, storage, "atomic mode needs them");
        }
        atomic = wanted;
    }

    public View view() {
        return view;
    }

    /** Sets the view, and both pointers to its start. If any rank's is wrong, all keep their old ones. */
    public void setView(
            long displacement,
            Supplier<Type> element,
            Supplier<Type> tile,
            @Nullable String representation,
            Supplier<Map<String, String>> info) {
        Hints before = hints;
        setHints(info);
        try {
            View next = group.each(() -> new View(start(displacement), element.get(), tile.get(), representation));
            group.same("the size of the etype", next.unit());
            group.same("the data representation", next.isExternal() ? 1 : 0);
            group.first(() -> shared.set(0));
            pointer.set(0);
            view = next;
        } catch (RuntimeException e) {
            hints = before;
            throw e;
        }
    }

    private long start(long displacement) {
        if (displacement != Constants.DISPLACEMENT_CURRENT) {
            return displacement;
        }
        if (!mode.has(Constants.MODE_SEQUENTIAL)) {
            throw new MPIException(ErrorClass.ARG, "DISPLACEMENT_CURRENT needs a file opened with MODE_SEQUENTIAL");
        }
        return byteOffset(shared.advance(0));
    }

    public long byteOffset(long etypes) {
        View current = view;
        return current.offsetOf(current.position(etypes, 0));
    }

    public long position() {
        mode.checkRandomAccess();
        return pointer.get();
    }

    public void seek(long offset, int whence) {
        pointer.set(target(offset, whence, pointer.get()));
    }

    public long sharedPosition() {
        return shared.advance(0);
    }

    public void seekShared(long offset, int whence) {
        collective.drain();
        group.same("the offset", offset);
        group.same("where the offset counts from", whence);
        group.first(() -> shared.set(target(offset, whence, shared.advance(0))));
    }

    private long target(long offset, int whence, long current) {
        mode.checkRandomAccess();
        if (whence != Constants.SEEK_SET && whence != Constants.SEEK_CUR && whence != Constants.SEEK_END) {
            throw new MPIException(ErrorClass.ARG, whence + " is not MPI.SEEK_SET, MPI.SEEK_CUR or MPI.SEEK_END");
        }
        long target = offset
                + (whence == Constants.SEEK_END ? view.endOf(size()) : whence == Constants.SEEK_CUR ? current : 0);
        view.position(target, 0);
        return target;
    }

    /** Reads or writes, and returns the number of bytes moved. */
    public long access(
            AccessKind kind, boolean writes, long offset, @Nullable Object buffer, long count, Supplier<Type> type) {
        if (kind.collective) {
            collective.drain();
        }
        Supplier<Access> check = () -> check(kind, writes, offset, buffer, count, type.get(), true);
        Access access = place(kind, kind.collective ? group.each(check) : check.get());
        long bytes = run(kind, access);
        StagedData staged = access.staged();
        return staged == null ? bytes : staged.finish(bytes);
    }

    /** Starts to read or write. Returns what the call that completes the request must finish. */
    public @Nullable StagedData start(
            Operation request,
            AccessKind kind,
            boolean writes,
            long offset,
            @Nullable Object buffer,
            long count,
            Supplier<Type> type) {
        Access access;
        try {
            access = place(kind, check(kind, writes, offset, buffer, count, type.get(), false));
        } catch (RuntimeException e) {
            if (kind.collective) {
                // The other ranks' requests fail with it, and do not wait for ever.
                collective.start(new Operation(), () -> {
                    throw group.fail(e);
                });
            }
            throw e;
        }
        if (kind.collective) {
            collective.start(request, () -> run(kind, group.each(() -> access)));
        } else {
            independent.start(request, () -> run(kind, access));
        }
        return access.staged();
    }

    private Access check(
            AccessKind kind,
            boolean writes,
            long offset,
            @Nullable Object buffer,
            long count,
            Type type,
            boolean blocking) {
        mode.checkAccess(writes);
        if (kind != AccessKind.SHARED && kind != AccessKind.ORDERED) {
            mode.checkRandomAccess();
        }
        Access access = Access.of(view, buffer, count, type, writes, blocking);
        return access.from(kind == AccessKind.OWN || kind == AccessKind.OWN_ALL ? pointer.get() : offset);
    }

    /** Moves the pointer during the call, so that accesses take their places in the order they were started. */
    private Access place(AccessKind kind, Access access) {
        return switch (kind) {
            case OWN, OWN_ALL -> access.from(pointer.getAndAdd(access.etypes()));
            case SHARED -> access.from(shared.advance(access.etypes()));
            case AT, AT_ALL, ORDERED -> access;
        };
    }

    private long run(AccessKind kind, Access access) {
        boolean locks = atomic && !mode.has(Constants.MODE_RDONLY);
        return kind.collective
                ? CollectiveAccess.run(
                        group, storage, kind == AccessKind.ORDERED ? inRankOrder(access) : access, hints, locks)
                : IndependentAccess.run(storage, access, locks);
    }

    private Access inRankOrder(Access access) {
        long[] ends = group.share(access.etypes());
        for (int rank = 1; rank < ends.length; rank++) {
            ends[rank] += ends[rank - 1];
        }
        long start = group.first(() -> shared.advance(ends[ends.length - 1]));
        return group.each(() -> access.from(start + ends[group.rank()] - access.etypes()));
    }
}
