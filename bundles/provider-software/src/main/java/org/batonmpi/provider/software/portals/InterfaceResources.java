package org.batonmpi.provider.software.portals;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.batonmpi.provider.portals.Limits;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** What the portals of an interface share: its limits, and the entries and messages that they count. */
final class InterfaceResources {
    final Limits limits;
    int unexpectedHeaders;

    private final List<AppendedEntry> entries = new ArrayList<>();
    private final ArrayDeque<AppendedEntry> freeEntries = new ArrayDeque<>();
    private IncomingOperation[] freeMessages = new IncomingOperation[16];
    private int freeMessageCount;

    InterfaceResources(Limits limits) {
        this.limits = limits;
    }

    /** Returns an unused entry, or null at the limit. */
    @Nullable
    AppendedEntry takeEntry() {
        if (freeEntries.isEmpty() && entries.size() < limits.maxEntries()) {
            entries.add(new AppendedEntry(entries.size()));
            return entries.getLast();
        }
        return freeEntries.pollLast();
    }

    /** Returns the entry with that handle, unless it has been recycled. */
    @Nullable
    AppendedEntry find(long handle) {
        int slot = (int) handle;
        return slot >= 0 && slot < entries.size() && entries.get(slot).handle() == handle ? entries.get(slot) : null;
    }

    void recycle(AppendedEntry entry) {
        entry.generation++;
        entry.data = Data.EMPTY;
        freeEntries.addLast(entry);
    }

    IncomingOperation takeMessage() {
        return freeMessageCount == 0 ? new IncomingOperation() : freeMessages[--freeMessageCount];
    }

    void recycle(IncomingOperation message) {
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
