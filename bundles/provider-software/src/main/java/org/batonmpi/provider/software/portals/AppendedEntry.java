package org.batonmpi.provider.software.portals;

import org.batonmpi.provider.portals.MatchEntry;
import org.batonmpi.provider.software.match.Matchable;
import org.batonmpi.spi.Data;

/** A match entry that has been appended. It counts against the limits until nothing refers to it. */
final class AppendedEntry extends Matchable<AppendedEntry> {
    final int slot;
    int generation;
    Data data = Data.EMPTY;
    long start;
    long length;
    long minFree;
    long userPointer;
    int options;
    boolean onOverflowList;

    /** The bytes that arrivals have taken, if it manages offsets itself. */
    long used;

    /** The messages whose bytes are still moving. */
    int moving;

    /** The messages that refer to it: those, and the unexpected ones not yet claimed. */
    int messages;

    AppendedEntry(int slot) {
        this.slot = slot;
    }

    void copy(MatchEntry given, boolean overflow) {
        matchOn(given.matchId, given.matchBits, given.ignoreBits);
        data = given.data;
        start = given.start;
        length = given.length;
        minFree = given.minFree;
        userPointer = given.userPointer;
        options = given.options;
        onOverflowList = overflow;
        used = 0;
    }

    long handle() {
        return (long) generation << 32 | slot;
    }

    boolean has(int option) {
        return (options & option) != 0;
    }

    /** Returns where a message with that remote offset would begin. */
    long offsetFor(long remoteOffset) {
        return has(MatchEntry.MANAGE_LOCAL) ? used : Math.min(remoteOffset, length);
    }
}
