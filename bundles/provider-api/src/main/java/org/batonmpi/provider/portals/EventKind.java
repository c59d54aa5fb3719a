package org.batonmpi.provider.portals;

/** The types of event: {@code ptl_event_kind_t}. Each prints as its name in the specification. */
public enum EventKind {
    /** A get has read an entry. */
    GET,
    /** The header of a get that hit the overflow list was claimed. */
    GET_OVERFLOW,
    /** A put has filled an entry. */
    PUT,
    /** The header of a put that hit the overflow list was claimed; the bytes are in the overflow entry. */
    PUT_OVERFLOW,
    /** An atomic operation has ended. */
    ATOMIC,
    /** The header of an atomic operation was claimed. */
    ATOMIC_OVERFLOW,
    /** A fetching atomic operation has ended. */
    FETCH_ATOMIC,
    /** The header of a fetching atomic operation was claimed. */
    FETCH_ATOMIC_OVERFLOW,
    /** A get has ended at its initiator. */
    REPLY,
    /** A put no longer needs its memory. */
    SEND,
    /** The target has taken, or refused, a put. */
    ACK,
    /** Flow control has disabled a portal. */
    PT_DISABLED,
    /** An entry has joined a list. */
    LINK,
    /** An entry has left its list, used up. */
    AUTO_UNLINK,
    /** All messages in an unlinked overflow entry have been claimed, so its memory is free. */
    AUTO_FREE,
    /** A search has found a header, or ended. */
    SEARCH,
    /** The interface is in trouble, or reported a type that has no name here. */
    ERROR;

    @Override
    public String toString() {
        return "PTL_EVENT_" + name();
    }
}
