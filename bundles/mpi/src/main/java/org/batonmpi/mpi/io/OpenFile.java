package org.batonmpi.mpi.io;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import mpi.MPIException;
import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.data.Staged;
import org.batonmpi.mpi.data.Type;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.spi.device.Operation;
import org.jspecify.annotations.Nullable;

/** A file that the ranks of a communicator have opened together. Offsets and pointers count the view's etypes. */
public final class OpenFile {
    private final Party party;
    private final String name;
    private final Mode mode;
    private final Storage storage;
    private final AtomicLong pointer;
    private final SharedPointer shared;

    /** Two queues, since an independent access must end even while a collective one waits for another rank. */
    private final Background independent;

    private final Background collective;
    private volatile View view = new View(0, Type.BYTE, Type.BYTE, "native");
    private volatile Hints hints;
    private volatile boolean atomic;

    /** Opens it. The communicator must be for this file alone. */
    public OpenFile(Communicator communicator, @Nullable String path, int amode, Supplier<Map<String, String>> info) {
        party = new Party(communicator);
        mode = party.each(() -> new Mode(amode));
        party.same("the access mode", amode);
        name = party.each(() -> Storage.checkName(path));
        hints = party.each(() -> Hints.defaults(party.size()).with(info.get(), party.size()));
        List<Storage> opened = new ArrayList<>();
        long start;
        try {
            CacheMode asked = party.each(() -> CacheMode.askedIn(info.get()));
            party.first(() -> {
                opened.add(new Storage(name, mode, true, hints.permissions()));
                return 0;
            });
            party.all(() -> {
                if (opened.isEmpty()) {
                    opened.add(new Storage(name, mode, false, 0));
                }
            });
            Coherence.agree(party, opened.getFirst(), mode, asked);
            start = mode.has(Constants.MODE_APPEND) ? party.first(opened.getFirst()::size) : 0;
        } catch (RuntimeException e) {
            opened.forEach(Storage::close);
            throw e;
        }
        storage = opened.getFirst();
        pointer = new AtomicLong(start);
        shared = new SharedPointer(communicator.served(), start);
        independent = new Background(communicator.device());
        collective = new Background(communicator.device());
    }

    /** Closes it. The descriptor is released even if that fails. */
    public void close() {
        try {
            settle();
            try {
                party.all(storage::close);
            } finally {
                if (mode.has(Constants.MODE_DELETE_ON_CLOSE)) {
                    party.first(() -> {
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
        party.same("the size", bytes);
        party.first(() -> {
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
        party.all(storage::sync);
    }

    public Map<String, String> hints() {
        Map<String, String> entries = new LinkedHashMap<>(hints.entries());
        entries.put(CacheMode.IN_USE, storage.cacheMode().word());
        return entries;
    }

    public void setHints(Supplier<Map<String, String>> info) {
        settle();
        hints = party.each(() -> hints.with(info.get(), party.size()));
    }

    public boolean isAtomic() {
        return atomic;
    }

    public void setAtomic(boolean wanted) {
        settle();
        party.same("the atomicity", wanted ? 1 : 0);
        if (wanted && !atomic && !mode.has(Constants.MODE_RDONLY)) {
            Coherence.requireLocks(party, storage, "atomic mode needs them");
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
            View next = party.each(() -> new View(start(displacement), element.get(), tile.get(), representation));
            party.same("the size of the etype", next.unit());
            party.same("the data representation", next.isExternal() ? 1 : 0);
            party.first(() -> shared.set(0));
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
        party.same("the offset", offset);
        party.same("where the offset counts from", whence);
        party.first(() -> shared.set(target(offset, whence, shared.advance(0))));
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
    public long access(Way way, boolean writes, long offset, @Nullable Object buffer, long count, Supplier<Type> type) {
        if (way.collective) {
            collective.drain();
        }
        Supplier<Access> check = () -> check(way, writes, offset, buffer, count, type.get(), true);
        Access access = place(way, way.collective ? party.each(check) : check.get());
        long bytes = run(way, access);
        Staged staged = access.staged();
        return staged == null ? bytes : staged.finish(bytes);
    }

    /** Starts to read or write. Returns what the call that completes the request must finish. */
    public @Nullable Staged start(
            Operation request,
            Way way,
            boolean writes,
            long offset,
            @Nullable Object buffer,
            long count,
            Supplier<Type> type) {
        Access access;
        try {
            access = place(way, check(way, writes, offset, buffer, count, type.get(), false));
        } catch (RuntimeException e) {
            if (way.collective) {
                // The other ranks' requests fail with it, and do not wait for ever.
                collective.start(new Operation(), () -> {
                    throw party.fail(e);
                });
            }
            throw e;
        }
        if (way.collective) {
            collective.start(request, () -> run(way, party.each(() -> access)));
        } else {
            independent.start(request, () -> run(way, access));
        }
        return access.staged();
    }

    private Access check(
            Way way, boolean writes, long offset, @Nullable Object buffer, long count, Type type, boolean blocking) {
        mode.checkAccess(writes);
        if (way != Way.SHARED && way != Way.ORDERED) {
            mode.checkRandomAccess();
        }
        Access access = Access.of(view, buffer, count, type, writes, blocking);
        return access.from(way == Way.OWN || way == Way.OWN_ALL ? pointer.get() : offset);
    }

    /** Moves the pointer during the call, so that accesses take their places in the order they were started. */
    private Access place(Way way, Access access) {
        return switch (way) {
            case OWN, OWN_ALL -> access.from(pointer.getAndAdd(access.etypes()));
            case SHARED -> access.from(shared.advance(access.etypes()));
            case AT, AT_ALL, ORDERED -> access;
        };
    }

    private long run(Way way, Access access) {
        boolean locks = atomic && !mode.has(Constants.MODE_RDONLY);
        return way.collective
                ? Collective.run(party, storage, way == Way.ORDERED ? inRankOrder(access) : access, hints, locks)
                : Independent.run(storage, access, locks);
    }

    private Access inRankOrder(Access access) {
        long[] ends = party.share(access.etypes());
        for (int rank = 1; rank < ends.length; rank++) {
            ends[rank] += ends[rank - 1];
        }
        long start = party.first(() -> shared.advance(ends[ends.length - 1]));
        return party.each(() -> access.from(start + ends[party.rank()] - access.etypes()));
    }
}
