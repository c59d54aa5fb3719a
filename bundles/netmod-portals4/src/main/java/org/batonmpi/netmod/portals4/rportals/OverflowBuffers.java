package org.batonmpi.netmod.portals4.rportals;

import java.io.IOException;
import org.batonmpi.provider.portals.EventKind;
import org.batonmpi.provider.portals.MatchEntry;
import org.batonmpi.provider.portals.Portal;
import org.batonmpi.provider.portals.PortalsEvent;
import org.batonmpi.provider.portals.ReturnCode;
import org.batonmpi.spi.Data;

/**
 * A portal's overflow buffers. Their messages are read where they land, as the PUT events come, so the unexpected
 * headers are claimed in bulk afterwards; a buffer whose headers are all gone is posted again.
 */
final class OverflowBuffers {
    /** The user pointer of the search; those of the buffers are their indices. */
    private static final long SWEEP = Integer.MAX_VALUE;

    private final Portal portal;
    private final MatchEntry buffer = new MatchEntry();
    private final MatchEntry everything = new MatchEntry();
    private final int buffers;
    private long freeMask;
    private int posted;
    private boolean unclaimed;

    OverflowBuffers(Portal portal, Data memory, int buffers, int bufferBytes, int maxPutBytes) throws IOException {
        this.portal = portal;
        this.buffers = buffers;
        buffer.data = memory;
        buffer.length = bufferBytes;
        buffer.minFree = maxPutBytes;
        buffer.ignoreBits = -1;
        buffer.options =
                MatchEntry.OP_PUT | MatchEntry.MANAGE_LOCAL | MatchEntry.NO_TRUNCATE | MatchEntry.EVENT_LINK_DISABLE;
        everything.ignoreBits = -1;
        everything.options = MatchEntry.OP_PUT | MatchEntry.EVENT_OVER_DISABLE | MatchEntry.EVENT_COMM_DISABLE;
        everything.userPointer = SWEEP;
        for (int index = 0; index < buffers; index++) {
            post(index).check("PtlMEAppend");
        }
    }

    /** Notes an event, and tells whether it is of no concern to others. */
    boolean absorbs(PortalsEvent event) {
        if (event.userPointer < 0 || event.userPointer >= buffers) {
            return event.userPointer == SWEEP;
        }
        EventKind kind = event.kind();
        if (kind == EventKind.AUTO_UNLINK) {
            posted--;
        } else if (kind == EventKind.AUTO_FREE) {
            freeMask |= 1L << event.userPointer;
        } else {
            unclaimed = true;
            return false;
        }
        return true;
    }

    /** Claims the headers and posts the free buffers. What the interface refuses is tried again next time. */
    int replenish() {
        int work = unclaimed && claim() ? 1 : 0;
        while (freeMask != 0 && post(Long.numberOfTrailingZeros(freeMask)) == ReturnCode.OK) {
            freeMask &= freeMask - 1;
            work++;
        }
        return work;
    }

    /** Claims the headers, and tells whether none is left. */
    boolean claim() {
        unclaimed = unclaimed && portal.search(everything, Portal.Search.DELETE) != ReturnCode.OK;
        return !unclaimed;
    }

    boolean hasWork() {
        return unclaimed || freeMask != 0;
    }

    boolean hasRoom() {
        return posted > 0 && !unclaimed;
    }

    private ReturnCode post(int index) {
        buffer.start = index * buffer.length;
        buffer.userPointer = index;
        ReturnCode code = portal.append(buffer, Portal.ListType.OVERFLOW);
        if (code == ReturnCode.OK) {
            posted++;
        }
        return code;
    }
}
