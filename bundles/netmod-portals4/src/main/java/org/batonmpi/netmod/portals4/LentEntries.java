package org.batonmpi.netmod.portals4;

import org.batonmpi.netmod.portals4.rportals.ReliablePortal;
import org.batonmpi.provider.portals.MatchEntry;
import org.batonmpi.provider.portals.NetworkInterface;
import org.batonmpi.provider.portals.Portal;
import org.batonmpi.provider.portals.PortalsEvent;
import org.batonmpi.provider.portals.ReturnCode;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.MatchBits;
import org.batonmpi.spi.netmod.Offload;

/**
 * The core's receives on the data portal's priority list. It needs an interface that {@linkplain
 * NetworkInterface#progressesManually progresses manually}: between polls the core then has every unexpected message.
 */
final class LentEntries implements Offload {
    static final int NO_LOAN = -1;

    /** Above the user pointers of the overflow buffers. */
    private static final long FIRST_POINTER = 1L << 32;

    private final ReliablePortal rportal;
    private final boolean needsNativeMemory;
    private final MatchEntry entry = new MatchEntry();
    private final long[] handles = new long[MAX_LOANS];
    private int room;

    LentEntries(ReliablePortal rportal, boolean needsNativeMemory, int room) {
        this.rportal = rportal;
        this.needsNativeMemory = needsNativeMemory;
        this.room = room;
        // A put's remote offset is not a place, so the entry manages its own.
        entry.options = MatchEntry.OP_PUT
                | MatchEntry.USE_ONCE
                | MatchEntry.MANAGE_LOCAL
                | MatchEntry.EVENT_LINK_DISABLE
                | MatchEntry.EVENT_UNLINK_DISABLE;
    }

    /** Returns the loan that a put has landed in, or {@link #NO_LOAN}. */
    static int loanOf(PortalsEvent put) {
        return put.userPointer >= FIRST_POINTER ? (int) put.userPointer : NO_LOAN;
    }

    @Override
    public boolean tryLend(int loan, int context, int source, int tag, Data data, long offset, long capacity) {
        // The header of a message that the core already has must not use the entry up.
        if (room == 0
                || !MatchBits.fit(context, source)
                || (needsNativeMemory && !data.isStable())
                || !rportal.claimHeaders()) {
            return false;
        }
        entry.data = data;
        entry.start = offset;
        entry.length = capacity;
        entry.matchBits = PutLayout.messageBits(MatchBits.ofReceive(context, source, tag));
        entry.ignoreBits = MatchBits.ignoredBy(source, tag);
        entry.userPointer = FIRST_POINTER + loan;
        ReturnCode code = rportal.portal().append(entry, Portal.ListType.PRIORITY);
        entry.data = Data.EMPTY;
        if (code != ReturnCode.OK) {
            return false;
        }
        handles[loan] = entry.handle;
        room--;
        return true;
    }

    @Override
    public boolean withdraw(int loan) {
        if (rportal.portal().unlink(handles[loan]) != ReturnCode.OK) {
            return false;
        }
        room++;
        return true;
    }

    /** Takes an event of the data portal. */
    void onEvent(PortalsEvent event) {
        if (loanOf(event) != NO_LOAN) {
            room++;
        }
    }
}
