package org.batonmpi.core.match;

import java.util.Objects;
import java.util.function.IntPredicate;
import org.batonmpi.core.wire.Packet;
import org.batonmpi.jit.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * Messages in order of arrival, searched by receives. A message is a row: the words of its first packet, and a holder
 * of the caller's choice. So one that is only announced needs no object of its own. A row's number is valid until the
 * next {@link #add}, or until the queue is empty.
 *
 * <p>A search looks at the oldest few rows. If it gets past them, it uses an index for its kind of wildcards.
 */
public final class UnexpectedQueue<H> {
    private static final int SCANNED_ROWS = 12;
    private static final int MIN_COMPACTED_ROWS = 128;
    private static final int KEPT_ROWS = 8192;

    private final MessageTable<H> table = new MessageTable<>();
    private final @Nullable RowIndex[] indices = new RowIndex[RowIndex.BY_ID + 1];
    private boolean indexed;

    /** The oldest row that holds a message, and the row after the newest. Rows between them may be empty. */
    private int head;

    private int tail;
    private int size;
    private int unvisited;

    public boolean isEmpty() {
        return size == 0;
    }

    public int size() {
        return size;
    }

    /** Adds a message as the newest. */
    public void add(long envelope, long header, long id, long length, H holder) {
        if (tail >= MIN_COMPACTED_ROWS && tail >= 2 * size) {
            compact();
        }
        table.set(tail, envelope, header, id, length, holder);
        tail++;
        size++;
    }

    /** Returns the row of the oldest message that a receive matches, or -1. */
    @DontInline
    public int find(long envelope, int source) {
        // Once a search has needed an index, the next is likely to as well.
        int scanEnd = Math.min(tail, head + (indexed ? 1 : SCANNED_ROWS));
        for (int row = head; row < scanEnd; row++) {
            if (Wildcards.accept(envelope, source, table.envelope(row), Packet.source(table.header(row)))
                    && table.holder(row) != null) {
                return row;
            }
        }
        return scanEnd == tail ? -1 : index(Wildcards.kind(envelope, source)).find(envelope, source, null);
    }

    /** Returns the oldest row with an id that passes a test, or -1. */
    public int findById(long id, IntPredicate test) {
        return size == 0 ? -1 : index(RowIndex.BY_ID).find(id, 0, test);
    }

    private RowIndex index(int kind) {
        RowIndex index = indices[kind];
        if (index == null) {
            index = new RowIndex(table, kind);
            indices[kind] = index;
        }
        indexed = true;
        index.cover(head, tail);
        return index;
    }

    /** Returns the oldest row after the given one, or -1. The oldest of all comes after -1. */
    public int next(int after) {
        for (int row = Math.max(head, after + 1); row < tail; row++) {
            if (table.holder(row) != null) {
                return row;
            }
        }
        return -1;
    }

    /** Returns the oldest row whose message this method has not returned before, or -1. */
    public int nextUnvisited() {
        int row = next(unvisited - 1);
        unvisited = row < 0 ? tail : row + 1;
        return row;
    }

    public void remove(int row) {
        table.setHolder(row, null);
        if (--size == 0) {
            unvisited = 0;
            restart();
        } else if (row == head) {
            head = next(row);
        }
    }

    private void compact() {
        int kept = 0;
        int visited = 0;
        for (int row = head; row < tail; row++) {
            H holder = table.holder(row);
            if (holder != null) {
                table.setHolder(row, null);
                table.set(kept++, table.envelope(row), table.header(row), table.id(row), table.length(row), holder);
                visited = row < unvisited ? kept : visited;
            }
        }
        unvisited = visited;
        restart();
    }

    /** Goes on with the messages in the first rows. */
    private void restart() {
        if (tail > KEPT_ROWS) {
            table.truncate(Math.max(KEPT_ROWS, 2 * size));
        }
        head = 0;
        tail = size;
        for (int kind = 0; indexed && kind < indices.length; kind++) {
            RowIndex index = indices[kind];
            if (index != null) {
                index.clear();
            }
        }
        indexed = false;
    }

    public long envelope(int row) {
        return table.envelope(row);
    }

    public long header(int row) {
        return table.header(row);
    }

    public long id(int row) {
        return table.id(row);
    }

    public long length(int row) {
        return table.length(row);
    }

    public H holder(int row) {
        return Objects.requireNonNull(table.holder(row));
    }

    public void setHolder(int row, H holder) {
        table.setHolder(row, holder);
    }
}
