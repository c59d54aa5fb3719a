package org.batonmpi.provider.libportals;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.batonmpi.provider.libportals.PortalsLibrary.PortalsFunction;
import org.batonmpi.provider.portals.MatchEntry;
import org.batonmpi.provider.portals.Portal;
import org.batonmpi.provider.portals.ReturnCode;

/** An entry of the library's portal table. */
final class NativePortal implements Portal {
    private final NativeInterface network;
    private final PortalsLibrary library;
    private final int index;
    private final MemorySegment raw;

    NativePortal(NativeInterface network, int index) {
        this.network = network;
        this.index = index;
        library = network.library;
        raw = Arena.ofAuto().allocate(library.abi.entry().bytes(), Long.BYTES);
    }

    @Override
    public int index() {
        return index;
    }

    @Override
    public ReturnCode append(MatchEntry entry, ListType list) {
        Abi.ConstantValues constants = library.abi.constants();
        int type = list == ListType.PRIORITY ? constants.priorityList() : constants.overflowList();
        ReturnCode code = NativeEntries.append(
                () -> pass(PortalsFunction.ME_APPEND, entry, type), () -> library.abi.readHandle(network.result), this);
        if (code == ReturnCode.OK) {
            entry.handle = library.abi.readHandle(network.result);
            network.exposed.keep(entry.handle, entry.data);
        }
        return code;
    }

    @Override
    public ReturnCode unlink(long handle) {
        ReturnCode code = NativeEntries.unlink(library, handle, this);
        if (code == ReturnCode.OK) {
            network.exposed.forget(handle);
        }
        return code;
    }

    @Override
    public ReturnCode search(MatchEntry entry, Search search) {
        Abi.ConstantValues constants = library.abi.constants();
        return pass(
                PortalsFunction.ME_SEARCH,
                entry,
                search == Search.ONLY ? constants.searchOnly() : constants.searchDelete());
    }

    @Override
    public ReturnCode enable() {
        return library.call(PortalsFunction.PT_ENABLE, network.handle, index);
    }

    /** Removes its headers and entries, and tells whether the library then let it be freed. */
    boolean tryFree() {
        MatchEntry everything = new MatchEntry();
        everything.ignoreBits = -1;
        everything.options = MatchEntry.OP_PUT | MatchEntry.EVENT_OVER_DISABLE | MatchEntry.EVENT_COMM_DISABLE;
        search(everything, Search.DELETE);
        for (long handle : NativeEntries.of(this)) {
            unlink(handle);
        }
        boolean freed = library.call(PortalsFunction.PT_FREE, network.handle, index) == ReturnCode.OK;
        if (freed) {
            NativeEntries.disown(this);
        }
        return freed;
    }

    private ReturnCode pass(PortalsFunction call, MatchEntry entry, int choice) {
        long address = ExposedMemory.addressOf(entry.data, entry.start, entry.length);
        if (address == ExposedMemory.INVALID) {
            return ReturnCode.ARG_INVALID;
        }
        Abi abi = library.abi;
        Abi.EntryLayout at = abi.entry();
        raw.set(ValueLayout.JAVA_LONG, at.start(), address);
        raw.set(ValueLayout.JAVA_LONG, at.length(), entry.length);
        abi.writeHandle(raw, at.counter(), abi.constants().ctNone());
        raw.set(ValueLayout.JAVA_INT, at.uid(), abi.constants().uidAny());
        raw.set(ValueLayout.JAVA_INT, at.options(), abi.options(entry.options));
        raw.set(ValueLayout.JAVA_LONG_UNALIGNED, at.matchId(), abi.process(entry.matchId));
        raw.set(ValueLayout.JAVA_LONG, at.matchBits(), entry.matchBits);
        raw.set(ValueLayout.JAVA_LONG, at.ignoreBits(), entry.ignoreBits);
        raw.set(ValueLayout.JAVA_LONG, at.minFree(), entry.minFree);
        return library.call(
                call, network.handle, index, raw.address(), choice, entry.userPointer, network.result.address());
    }
}
