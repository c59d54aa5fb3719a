package org.batonmpi.provider.portals;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * An entry of the portal table. An arrival searches its priority list, then its overflow list; a hit on the overflow
 * list also leaves an unexpected header.
 */
@ConsumerType
public interface Portal {
    /** The two lists of match entries. */
    enum ListType {
        /** Appending here first claims matching unexpected headers, each with an overflow event. */
        PRIORITY,
        /** Takes what the priority list does not. */
        OVERFLOW
    }

    /** What a search does with the unexpected headers that it finds. */
    enum Search {
        /** Reports each in a {@link EventKind#SEARCH} event. */
        ONLY,
        /** Claims each, with an overflow event. */
        DELETE
    }

    /** Returns the index that initiators name it by. */
    int index();

    /** {@code PtlMEAppend}: copies the entry to the end of a list, and sets its {@link MatchEntry#handle}. */
    ReturnCode append(MatchEntry entry, ListType list);

    /**
     * {@code PtlMEUnlink}.
     *
     * @return {@link ReturnCode#IN_USE} if it is busy, or if it has been unlinked automatically
     */
    ReturnCode unlink(long handle);

    /**
     * {@code PtlMESearch}: finds the oldest unexpected header that the entry matches or, without {@link
     * MatchEntry#USE_ONCE}, all. A search that finds none reports {@link EventKind#SEARCH} with {@link
     * FailureType#NO_MATCH}.
     */
    ReturnCode search(MatchEntry entry, Search search);

    /** {@code PtlPTEnable}. */
    ReturnCode enable();
}
