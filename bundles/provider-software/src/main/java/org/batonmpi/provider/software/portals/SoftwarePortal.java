package org.batonmpi.provider.software.portals;

import org.batonmpi.provider.portals.EventKind;
import org.batonmpi.provider.portals.FailureType;
import org.batonmpi.provider.portals.MatchEntry;
import org.batonmpi.provider.portals.Portal;
import org.batonmpi.provider.portals.PortalsEvent;
import org.batonmpi.provider.portals.ReturnCode;
import org.batonmpi.provider.software.match.MatchList;
import org.jspecify.annotations.Nullable;

/** A portal: matching, unexpected headers and flow control. */
final class SoftwarePortal implements Portal {
    private final int index;
    private final SoftwareQueue queue;
    private final boolean flowControl;
    private final InterfaceResources resources;
    private final MatchList<AppendedEntry> priority = new MatchList<>();
    private final MatchList<AppendedEntry> overflow = new MatchList<>();
    private final MatchList<IncomingOperation> unexpected = new MatchList<>();
    private boolean enabled = true;

    SoftwarePortal(int index, SoftwareQueue queue, boolean flowControl, InterfaceResources resources) {
        this.index = index;
        this.queue = queue;
        this.flowControl = flowControl;
        this.resources = resources;
    }

    @Override
    public int index() {
        return index;
    }

    @Override
    public ReturnCode append(MatchEntry given, ListType type) {
        if (!SoftwareInterface.holds(given.data, given.start, given.length)) {
            return ReturnCode.ARG_INVALID;
        }
        MatchList<AppendedEntry> list = type == ListType.PRIORITY ? priority : overflow;
        if (list.size() >= resources.limits.maxListSize()) {
            return ReturnCode.LIST_TOO_LONG;
        }
        AppendedEntry entry = resources.takeEntry();
        if (entry == null) {
            return ReturnCode.NO_SPACE;
        }
        entry.copy(given, list == overflow);
        given.handle = entry.handle();
        if (list == priority && scan(given, Search.DELETE) && entry.has(MatchEntry.USE_ONCE)) {
            if (!entry.has(MatchEntry.EVENT_UNLINK_DISABLE)) {
                post(EventKind.AUTO_UNLINK, FailureType.OK, entry.userPointer);
            }
            resources.recycle(entry);
            return ReturnCode.OK;
        }
        list.append(entry);
        if (!entry.has(MatchEntry.EVENT_LINK_DISABLE)) {
            post(EventKind.LINK, FailureType.OK, entry.userPointer);
        }
        return ReturnCode.OK;
    }

    @Override
    public ReturnCode unlink(long handle) {
        AppendedEntry entry = resources.find(handle);
        if (entry == null || entry.messages > 0) {
            return ReturnCode.IN_USE;
        }
        if (!listOf(entry).unlink(entry)) {
            return ReturnCode.ARG_INVALID;
        }
        resources.recycle(entry);
        return ReturnCode.OK;
    }

    @Override
    public ReturnCode search(MatchEntry given, Search search) {
        if (!scan(given, search) && (given.options & MatchEntry.EVENT_COMM_DISABLE) == 0) {
            post(EventKind.SEARCH, FailureType.NO_MATCH, given.userPointer);
        }
        return ReturnCode.OK;
    }

    @Override
    public ReturnCode enable() {
        enabled = true;
        return ReturnCode.OK;
    }

    /** Matches a message. If the answer is OK, it has an entry and a place there, and {@link #land} must follow. */
    FailureType admit(IncomingOperation message) {
        if (!enabled) {
            return FailureType.PT_DISABLED;
        }
        AppendedEntry entry = match(priority, message);
        if (entry == null && resources.unexpectedHeaders < resources.limits.maxUnexpectedHeaders()) {
            entry = match(overflow, message);
        }
        if (flowControl && (entry == null || queue.isFull())) {
            enabled = false;
            post(EventKind.PT_DISABLED, FailureType.PT_DISABLED, -1);
            return FailureType.PT_DISABLED;
        }
        if (entry == null) {
            return FailureType.DROPPED;
        }
        if (!entry.has(message.isGet ? MatchEntry.OP_GET : MatchEntry.OP_PUT)) {
            return FailureType.OP_VIOLATION;
        }
        place(message, entry);
        return FailureType.OK;
    }

    /** Reports that an admitted message's bytes have moved, or never will. The caller must forget the message. */
    void land(IncomingOperation message, FailureType failure) {
        AppendedEntry entry = message.entry();
        message.landed = true;
        entry.moving--;
        if (!entry.has(MatchEntry.EVENT_COMM_DISABLE)) {
            message.describeIn(post(message.isGet ? EventKind.GET : EventKind.PUT, failure, entry.userPointer));
        }
        if (!entry.isLinked() && entry.moving == 0 && !entry.has(MatchEntry.EVENT_UNLINK_DISABLE)) {
            post(EventKind.AUTO_UNLINK, FailureType.OK, entry.userPointer);
        }
        if (message.claimed) {
            reportClaim(message, failure);
        } else if (failure != FailureType.OK && unexpected.unlink(message)) {
            resources.unexpectedHeaders--;
            release(message);
        } else if (!entry.onOverflowList) {
            release(message);
        }
    }

    private static @Nullable AppendedEntry match(MatchList<AppendedEntry> list, IncomingOperation message) {
        AppendedEntry entry = list.search(message.source(), message.matchBits(), 0);
        while (entry != null
                && entry.has(MatchEntry.NO_TRUNCATE)
                && message.requestedLength > entry.length - entry.offsetFor(message.remoteOffset)) {
            entry = list.searchFrom(entry.next(), message.source(), message.matchBits(), 0);
        }
        return entry;
    }

    private void place(IncomingOperation message, AppendedEntry entry) {
        long offset = entry.offsetFor(message.remoteOffset);
        if (message.entry != entry) {
            message.entry = entry;
        }
        message.start = entry.start + offset;
        message.length = Math.min(message.requestedLength, entry.length - offset);
        entry.moving++;
        entry.messages++;
        boolean spent = entry.has(MatchEntry.USE_ONCE);
        if (entry.has(MatchEntry.MANAGE_LOCAL)) {
            entry.used += message.length;
            spent |= entry.length - entry.used < entry.minFree;
        }
        if (spent) {
            listOf(entry).unlink(entry);
        }
        if (entry.onOverflowList) {
            unexpected.append(message);
            resources.unexpectedHeaders++;
        }
    }

    /** Goes through the unexpected headers that match, and tells whether there were any. */
    private boolean scan(MatchEntry given, Search search) {
        IncomingOperation message = unexpected.search(given.matchId, given.matchBits, given.ignoreBits);
        boolean found = message != null;
        while (message != null) {
            IncomingOperation after = message.next();
            if (search == Search.DELETE) {
                claim(message, given);
            } else if ((given.options & MatchEntry.EVENT_COMM_DISABLE) == 0) {
                message.describeIn(post(EventKind.SEARCH, FailureType.OK, given.userPointer));
            }
            if ((given.options & MatchEntry.USE_ONCE) != 0) {
                return true;
            }
            message = unexpected.searchFrom(after, given.matchId, given.matchBits, given.ignoreBits);
        }
        return found;
    }

    private void claim(IncomingOperation message, MatchEntry given) {
        unexpected.unlink(message);
        resources.unexpectedHeaders--;
        message.claimed = true;
        message.claimPointer = given.userPointer;
        message.claimOptions = given.options;
        if (message.landed) {
            reportClaim(message, FailureType.OK);
        }
    }

    private void reportClaim(IncomingOperation message, FailureType failure) {
        if ((message.claimOptions & MatchEntry.EVENT_OVER_DISABLE) == 0) {
            EventKind kind = message.isGet ? EventKind.GET_OVERFLOW : EventKind.PUT_OVERFLOW;
            message.describeIn(post(kind, failure, message.claimPointer));
        }
        release(message);
    }

    private void release(IncomingOperation message) {
        AppendedEntry entry = message.entry();
        resources.recycle(message);
        if (--entry.messages == 0 && !entry.isLinked()) {
            if (entry.onOverflowList && !entry.has(MatchEntry.EVENT_UNLINK_DISABLE)) {
                post(EventKind.AUTO_FREE, FailureType.OK, entry.userPointer);
            }
            resources.recycle(entry);
        }
    }

    private MatchList<AppendedEntry> listOf(AppendedEntry entry) {
        return entry.onOverflowList ? overflow : priority;
    }

    private PortalsEvent post(EventKind kind, FailureType failure, long userPointer) {
        return flowControl ? queue.postReserved(kind, failure, userPointer) : queue.post(kind, failure, userPointer);
    }
}
