package org.batonmpi.provider.portals;

import org.batonmpi.spi.Data;

/** Memory that a target offers, and to whom: {@code ptl_me_t}. Calls copy it, so one instance can serve them all. */
public final class MatchEntry {
    /** The {@link #matchId} of every initiator. */
    public static final long ANY_INITIATOR = -1;

    /** Accepts puts. */
    public static final int OP_PUT = 1;

    /** Accepts gets. */
    public static final int OP_GET = 1 << 1;

    /** Is unlinked by its first match. */
    public static final int USE_ONCE = 1 << 2;

    /** Packs arrivals one after another, whatever their remote offset. */
    public static final int MANAGE_LOCAL = 1 << 3;

    /** Does not match a message that it has no room for. */
    public static final int NO_TRUNCATE = 1 << 4;

    /** Raises no {@link EventKind#LINK}. */
    public static final int EVENT_LINK_DISABLE = 1 << 5;

    /** Raises no {@link EventKind#PUT}, {@link EventKind#GET} or {@link EventKind#SEARCH}. */
    public static final int EVENT_COMM_DISABLE = 1 << 6;

    /** Raises no overflow events. */
    public static final int EVENT_OVER_DISABLE = 1 << 7;

    /** Raises no {@link EventKind#AUTO_UNLINK} or {@link EventKind#AUTO_FREE}. */
    public static final int EVENT_UNLINK_DISABLE = 1 << 8;

    /** The memory, which is contiguous. */
    public Data data = Data.EMPTY;

    /** Where the entry begins in {@link #data}. */
    public long start;

    /** Its size in bytes. */
    public long length;

    /** The options above, combined. */
    public int options;

    /** The {@link TargetProcess#id} whose operations it matches. */
    public long matchId = ANY_INITIATOR;

    /** The bits that an operation must have. */
    public long matchBits;

    /** The bits that are not compared. */
    public long ignoreBits;

    /** With {@link #MANAGE_LOCAL}, the entry is unlinked once fewer bytes than this are left. */
    public long minFree;

    /** Comes back in its events. */
    public long userPointer;

    /** Set by {@link Portal#append}. */
    public long handle;
}
