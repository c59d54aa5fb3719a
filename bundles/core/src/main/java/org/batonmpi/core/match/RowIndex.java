package org.batonmpi.core.match;

import java.util.Arrays;
import java.util.function.IntPredicate;
import org.batonmpi.core.wire.Packet;
import org.jspecify.annotations.Nullable;

/**
 * A hash index over the rows of a {@link MessageTable}, in about 11 bytes a row. A slot names the newest row of one key,
 * and the rows of a key form a ring in order of arrival. Rows whose messages have left are dropped as searches meet them.
 */
final class RowIndex {
    /** Beside the kinds of {@link Wildcards}: keyed by the message's id. */
    static final int BY_ID = Wildcards.KINDS;

    private static final int KEPT_SLOTS = 64 << 10;
    private static final int[] NONE = {};

    private final MessageTable<?> table;
    private final int kind;

    /** A row plus one, or zero. Only the first {@link #slotCount} are in use. */
    private int[] slots = NONE;

    private int slotCount;

    /** For each row from {@link #base} on, the next newer row of its key; for the newest, the oldest. */
    private int[] links = NONE;

    private int base;
    private int end;

    RowIndex(MessageTable<?> table, int kind) {
        this.table = table;
        this.kind = kind;
    }

    /** Forgets the rows, because they have moved. */
    void clear() {
        slotCount = 0;
        if (slots.length > KEPT_SLOTS) {
            slots = NONE;
            links = NONE;
        }
    }

    /** Makes sure that the rows of a range are indexed. Ranges only move forwards between calls of {@link #clear}. */
    void cover(int from, int to) {
        if (slotCount == 0 || to - base > capacity()) {
            restart(from, to - from);
        }
        for (; end < to; end++) {
            if (table.holder(end) != null) {
                add(end);
            }
        }
    }

    private int capacity() {
        return slotCount / 4 * 3;
    }

    private void restart(int from, int rows) {
        // A large index has only an eighth to spare, which is enough for starting again to be rare.
        slotCount = rows < KEPT_SLOTS / 4 ? 32 + 4 * rows : rows + rows / 2;
        if (slotCount > slots.length) {
            slots = NONE; // The old ones may go before the new ones come.
            links = NONE;
            slots = new int[slotCount];
            links = new int[capacity()];
        } else {
            Arrays.fill(slots, 0, slotCount, 0);
        }
        base = from;
        end = from;
    }

    private void add(int row) {
        int slot = slotOf(key(row), subkey(row));
        int newest = slots[slot] - 1;
        links[row - base] = newest < 0 ? row : links[newest - base];
        if (newest >= 0) {
            links[newest - base] = row;
        }
        slots[slot] = row + 1;
    }

    /** Returns the oldest row with a key, and with a holder that passes a test if there is one; or -1. */
    int find(long key, int subkey, @Nullable IntPredicate test) {
        int newest = slots[slotOf(key, subkey)] - 1;
        if (newest < 0) {
            return -1;
        }
        for (int before = newest, row = links[before - base]; ; row = links[before - base]) {
            if (table.holder(row) == null) {
                if (row == newest) {
                    return -1; // The slot still needs its key.
                }
                links[before - base] = links[row - base];
            } else if (test == null || test.test(row)) {
                return row;
            } else if (row == newest) {
                return -1;
            } else {
                before = row;
            }
        }
    }

    /** Returns the slot that has a key, or the empty one where it belongs. */
    private int slotOf(long key, int subkey) {
        long scattered = (key + subkey * 0x51_7CC1_B727_220AL) * 0x9E37_79B9_7F4A_7C15L;
        int slot = (int) (((scattered >>> 32) * slotCount) >>> 32);
        while (slots[slot] != 0 && (key(slots[slot] - 1) != key || subkey(slots[slot] - 1) != subkey)) {
            slot = slot + 1 == slotCount ? 0 : slot + 1;
        }
        return slot;
    }

    private long key(int row) {
        return kind == BY_ID ? table.id(row) : Wildcards.widen(table.envelope(row), kind);
    }

    private int subkey(int row) {
        return kind == BY_ID ? 0 : Wildcards.widenSource(Packet.source(table.header(row)), kind);
    }
}
