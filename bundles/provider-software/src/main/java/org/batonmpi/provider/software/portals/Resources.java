package org.batonmpi.provider.software.portals;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.batonmpi.provider.portals.Limits;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** What the portals of an interface share: its limits, and the entries and messages that they count. */
final class Resources {
    final Limits limits;
    int unexpectedHeaders;

    private final List<Entry> entries = new ArrayList<>();
    private final ArrayDeque<Entry> freeEntries = new ArrayDeque<>();
    private Message[] freeMessages = new Message[16];
    private int freeMessageCount;

    Resources(Limits limits) {
        this.limits = limits;
    }

    /** Returns an unused entry, or null at the limit. */
    @Nullable
    Entry takeEntry() {
        if (freeEntries.isEmpty() && entries.size() < limits.maxEntries()) {
            entries.add(new Entry(entries.size()));
            return entries.getLast();
        }
        return freeEntries.pollLast();
    }

    /** Returns the entry with that handle, unless it has been recycled. */
    @Nullable
    Entry find(long handle) {
        int slot = (int) handle;
        return slot >= 0 && slot < entries.size() && entries.get(slot).handle() == handle ? entries.get(slot) : null;
    }

    void recycle(Entry entry) {
        entry.generation++;
        entry.data = Data.EMPTY;
        freeEntries.addLast(entry);
    }

    Message takeMessage() {
        return freeMessageCount == 0 ? new Message() : freeMessages[--freeMessageCount];
    }

    void recycle(Message message) {
        if (freeMessageCount == freeMessages.length) {
            freeMessages = Arrays.copyOf(freeMessages, freeMessageCount * 2);
        }
        // It is usually there still, and storing a reference costs a collector's barrier.
        if (freeMessages[freeMessageCount] != message) {
            freeMessages[freeMessageCount] = message;
        }
        freeMessageCount++;
    }
}
