package org.batonmpi.provider.libportals;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.batonmpi.provider.libportals.PortalsLibrary.PortalsFunction;
import org.batonmpi.provider.portals.EventKind;
import org.batonmpi.provider.portals.EventQueue;
import org.batonmpi.provider.portals.PortalsEvent;
import org.batonmpi.provider.portals.ReturnCode;
import org.jspecify.annotations.Nullable;

/** One of the library's event queues. */
final class NativeQueue implements EventQueue {
    final long handle;

    /** The operations whose events come here. */
    final PendingOperations operations = new PendingOperations();

    private final NativeInterface network;
    private final MemorySegment raw;
    private final PortalsEvent event = new PortalsEvent();
    private boolean dropped;

    NativeQueue(NativeInterface network, long handle) {
        this.network = network;
        this.handle = handle;
        raw = Arena.ofAuto().allocate(network.library.abi.event().bytes(), Long.BYTES);
    }

    @Override
    public @Nullable PortalsEvent get() {
        ReturnCode code = network.library.call(PortalsFunction.EQ_GET, handle, raw.address());
        dropped |= code != ReturnCode.OK && code != ReturnCode.EQ_EMPTY;
        if (code != ReturnCode.OK && code != ReturnCode.EQ_DROPPED) {
            return null;
        }
        Abi abi = network.library.abi;
        Abi.EventLayout at = abi.event();
        EventKind kind = abi.eventKind(raw);
        event.set(kind, abi.failure(raw), word(at.userPointer()));
        event.manipulatedLength = word(at.manipulatedLength());
        if (kind == EventKind.SEND || kind == EventKind.ACK || kind == EventKind.REPLY) {
            return operations.translate(event) ? event : get();
        }
        event.initiator = word(at.initiator());
        event.matchBits = word(at.matchBits());
        event.headerData = word(at.headerData());
        event.remoteOffset = word(at.remoteOffset());
        event.requestedLength = word(at.requestedLength());
        event.start = network.exposed.offsetOf(word(at.start()));
        return event;
    }

    @Override
    public boolean hasDropped() {
        return dropped;
    }

    void discardAll() {
        PortalsEvent next = get();
        while (next != null) {
            next = get();
        }
    }

    private long word(int offset) {
        return raw.get(ValueLayout.JAVA_LONG_UNALIGNED, offset);
    }
}
