package org.batonmpi.provider.libportals;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import org.batonmpi.provider.portals.EventKind;
import org.batonmpi.provider.portals.FailureType;
import org.batonmpi.provider.portals.MatchEntry;
import org.batonmpi.provider.portals.ReturnCode;

/**
 * One vendor's binary interface. Portals fixes names but not numbers or layouts, so everything that differs is here.
 * Offsets are in bytes, for 64-bit Linux.
 *
 * @param handle the type of a handle
 * @param returnCodes the return codes, by number
 * @param events the kinds of event, by number
 * @param failures the failure codes, by number
 * @param entryOptions the vendor's bit for each of {@link MatchEntry}'s options, lowest first
 * @param safeMessageSize the most bytes that the library moves intact in one operation
 */
record Abi(
        String vendor,
        ValueLayout handle,
        List<ReturnCode> returnCodes,
        List<EventKind> events,
        List<FailureType> failures,
        int[] entryOptions,
        long safeMessageSize,
        ConstantValues constants,
        LimitsLayout limits,
        DescriptorLayout descriptor,
        EntryLayout entry,
        EventLayout event) {
    /** Sandia's reference library. Its UDP transport corrupts messages that do not fit a datagram. */
    static final Abi SANDIA = new Abi(
            "Sandia",
            ValueLayout.JAVA_INT,
            List.of(ReturnCode.values()),
            List.of(EventKind.values()),
            List.of(FailureType.values()),
            new int[] {1 << 1, 1 << 2, 1 << 3, 1 << 15, 1 << 16, 1 << 6, 1 << 7, 1 << 10, 1 << 11},
            32 << 10,
            new ConstantValues(-1, 1 | 1 << 3, 0xFFFF, 0xFFFF, -1, -1, 0x5FFF_FFFF, 1 << 1, 1, 0, 1, 0, 1),
            new LimitsLayout(96, 0, 4, 28, 40, 20, new int[] {8, 12, 16, 24, 32}),
            new DescriptorLayout(32, 0, 8, 20, 24),
            new EntryLayout(64, 0, 8, 16, 20, 24, 28, 40, 48, 56),
            new EventLayout(80, 0, 8, 16, 24, 32, 40, 48, 56, ValueLayout.JAVA_BYTE, 72, 74));

    /** The values of the constants with those names. */
    record ConstantValues(
            int ifaceDefault,
            int niMatchingPhysical,
            int nidAny,
            int pidAny,
            int uidAny,
            int ptAny,
            long ctNone,
            int ptFlowControl,
            int ackReq,
            int priorityList,
            int overflowList,
            int searchOnly,
            int searchDelete) {}

    /** {@code ptl_ni_limits_t}; {@code otherCounts} are the limits on objects that the netmod uses few of. */
    record LimitsLayout(
            int bytes, int entries, int headers, int listSize, int messageSize, int ptIndex, int[] otherCounts) {}

    /** {@code ptl_md_t}. */
    record DescriptorLayout(int bytes, int start, int length, int queue, int counter) {}

    /** {@code ptl_me_t}. */
    record EntryLayout(
            int bytes,
            int start,
            int length,
            int counter,
            int uid,
            int options,
            int matchId,
            int matchBits,
            int ignoreBits,
            int minFree) {}

    /** {@code ptl_event_t}; {@code code} is the type of its enumerations. */
    record EventLayout(
            int bytes,
            int start,
            int userPointer,
            int headerData,
            int matchBits,
            int requestedLength,
            int manipulatedLength,
            int remoteOffset,
            int initiator,
            ValueLayout code,
            int type,
            int failure) {}

    ReturnCode returnCode(long number) {
        return named(returnCodes, (int) number, ReturnCode.FAIL);
    }

    EventKind eventKind(MemorySegment raw) {
        return named(events, (int) read(raw, event.code(), event.type()), EventKind.ERROR);
    }

    FailureType failure(MemorySegment raw) {
        return named(failures, (int) read(raw, event.code(), event.failure()), FailureType.UNDELIVERABLE);
    }

    int options(int contractOptions) {
        int options = 0;
        for (int bit = 0; bit < entryOptions.length; bit++) {
            options |= (contractOptions >> bit & 1) * entryOptions[bit];
        }
        return options;
    }

    /** Returns a {@code ptl_process_t}, a NID and then a PID, as the word that it is passed in. */
    long process(long id) {
        return id == MatchEntry.ANY_INITIATOR ? (long) constants.pidAny() << 32 | constants.nidAny() : id;
    }

    long readHandle(MemorySegment memory) {
        return read(memory, handle, 0);
    }

    void writeHandle(MemorySegment memory, long offset, long value) {
        if (handle.byteSize() == Long.BYTES) {
            memory.set(ValueLayout.JAVA_LONG, offset, value);
        } else {
            memory.set(ValueLayout.JAVA_INT, offset, (int) value);
        }
    }

    private static long read(MemorySegment memory, ValueLayout type, long offset) {
        return switch ((int) type.byteSize()) {
            case Byte.BYTES -> memory.get(ValueLayout.JAVA_BYTE, offset);
            case Integer.BYTES -> Integer.toUnsignedLong(memory.get(ValueLayout.JAVA_INT, offset));
            default -> memory.get(ValueLayout.JAVA_LONG, offset);
        };
    }

    private static <T> T named(List<T> names, int number, T otherwise) {
        return number >= 0 && number < names.size() ? names.get(number) : otherwise;
    }
}
