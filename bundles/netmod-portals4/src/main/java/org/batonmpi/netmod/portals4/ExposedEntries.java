package org.batonmpi.netmod.portals4;

import java.util.ArrayDeque;
import org.batonmpi.provider.portals.MatchEntry;
import org.batonmpi.provider.portals.Portal;
import org.batonmpi.provider.portals.ReturnCode;
import org.batonmpi.spi.Data;

/** The entries on the get portal. It rations them, so that they never take what the overflow buffers need. */
final class ExposedEntries {
    private final Portal portal;
    private final MatchEntry entry = new MatchEntry();
    private final ArrayDeque<GetLmt> waiting = new ArrayDeque<>();
    private final ArrayDeque<Long> busy = new ArrayDeque<>();
    private int room;

    ExposedEntries(Portal portal, int room) {
        this.portal = portal;
        this.room = room;
        entry.options = MatchEntry.OP_GET | MatchEntry.EVENT_LINK_DISABLE;
    }

    /** Lets one initiator read the next piece of a payload. {@link ReturnCode#NO_SPACE} means later. */
    ReturnCode expose(LongTransferTable.LongTransfer transfer, long length, long initiator, long matchBits) {
        if (room == 0) {
            return ReturnCode.NO_SPACE;
        }
        entry.data = transfer.data;
        entry.start = transfer.offset + transfer.fetched;
        entry.length = length;
        entry.matchId = initiator;
        entry.matchBits = matchBits;
        entry.userPointer = transfer.id;
        ReturnCode code = portal.append(entry, Portal.ListType.PRIORITY);
        entry.data = Data.EMPTY;
        if (code == ReturnCode.OK) {
            transfer.exposed = true;
            transfer.handle = entry.handle;
            room--;
        }
        return code == ReturnCode.LIST_TOO_LONG ? ReturnCode.NO_SPACE : code;
    }

    /** Unlinks an entry, as soon as the interface has finished with it. */
    void withdraw(long handle) {
        if (portal.unlink(handle) == ReturnCode.IN_USE) {
            busy.addLast(handle);
        } else {
            room++;
        }
    }

    /** Calls {@link GetLmt#resume} when there may be room. */
    void await(GetLmt payloads) {
        waiting.addLast(payloads);
    }

    boolean hasWork() {
        return !busy.isEmpty() || (room > 0 && !waiting.isEmpty());
    }

    void advance() {
        for (int turns = busy.size(); turns > 0; turns--) {
            withdraw(busy.removeFirst());
        }
        for (int turns = waiting.size(); turns > 0 && room > 0; turns--) {
            waiting.removeFirst().resume();
        }
    }
}
