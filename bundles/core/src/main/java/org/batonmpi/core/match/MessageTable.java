package org.batonmpi.core.match;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Rows that describe messages, 36 bytes each. They lie in pages, so that a large table grows without being copied. */
final class MessageTable<H> {
    private static final int ENVELOPE = 0;
    private static final int HEADER = 1;
    private static final int ID = 2;
    private static final int LENGTH = 3;
    private static final int ROW_WORDS = 4;
    private static final int PAGE_SHIFT = 8;
    private static final int PAGE_ROWS = 1 << PAGE_SHIFT;

    private long[][] words = {};
    private @Nullable Object[][] holders = {};
    private int pages;

    /** Writes a row that exists, or the next. */
    void set(int row, long envelope, long header, long id, long length, H holder) {
        if (row >>> PAGE_SHIFT == pages) {
            addPage();
        }
        long[] page = words[row >>> PAGE_SHIFT];
        int at = (row & (PAGE_ROWS - 1)) * ROW_WORDS;
        page[at + ENVELOPE] = envelope;
        page[at + HEADER] = header;
        page[at + ID] = id;
        page[at + LENGTH] = length;
        setHolder(row, holder);
    }

    private void addPage() {
        if (pages == words.length) {
            words = Arrays.copyOf(words, 2 * pages + 1);
            holders = Arrays.copyOf(holders, 2 * pages + 1);
        }
        words[pages] = new long[PAGE_ROWS * ROW_WORDS];
        holders[pages] = new Object[PAGE_ROWS];
        pages++;
    }

    /** Gives back the memory of the rows from this one on. */
    void truncate(int rows) {
        int kept = Math.ceilDiv(rows, PAGE_ROWS);
        if (kept < pages) {
            words = Arrays.copyOf(words, kept);
            holders = Arrays.copyOf(holders, kept);
            pages = kept;
        }
    }

    long envelope(int row) {
        return word(row, ENVELOPE);
    }

    long header(int row) {
        return word(row, HEADER);
    }

    long id(int row) {
        return word(row, ID);
    }

    long length(int row) {
        return word(row, LENGTH);
    }

    private long word(int row, int column) {
        return words[row >>> PAGE_SHIFT][(row & (PAGE_ROWS - 1)) * ROW_WORDS + column];
    }

    /** Returns null for a row whose message has left. Its words stay. */
    @SuppressWarnings("unchecked")
    @Nullable
    H holder(int row) {
        return (H) holders[row >>> PAGE_SHIFT][row & (PAGE_ROWS - 1)];
    }

    void setHolder(int row, @Nullable H holder) {
        holders[row >>> PAGE_SHIFT][row & (PAGE_ROWS - 1)] = holder;
    }
}
