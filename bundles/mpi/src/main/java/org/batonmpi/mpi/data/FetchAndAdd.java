package org.batonmpi.mpi.data;

import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** Adds single ints and longs, the commonest one-sided update, with no copies. */
public final class FetchAndAdd {
    private FetchAndAdd() {}

    /** Returns a buffer whose first element can be used as such a counter, or null if it needs a closer look. */
    public static @Nullable Data tryOpen(@Nullable Object buffer, Type type) {
        ProgramBuffer memory = buffer == null ? null : ProgramBufferCache.of(buffer);
        return memory != null
                        && (memory.kind == null || memory.kind == type.base())
                        && memory.bytes >= type.size()
                        && !memory.readOnly
                        && !memory.closeable
                        && isReachable(memory, 0, (int) type.size())
                ? memory
                : null;
    }

    /** Tells whether {@link #add} can use a place. */
    public static boolean isReachable(Data data, long at, int bytes) {
        return data instanceof ProgramBuffer memory && !memory.confined && memory.has(bytes, at, 0);
    }

    /** Adds an amount to a counter, and puts what that held at the start of {@code fetched}, if given. */
    public static void add(Data amount, long amountAt, Data counter, long at, @Nullable Data fetched, int bytes) {
        WordData words = (WordData) counter;
        if (bytes == Long.BYTES) {
            long before = words.getLong(at);
            words.putLong(at, before + ((WordData) amount).getLong(amountAt));
            if (fetched != null) {
                ((WordData) fetched).putLong(0, before);
            }
        } else {
            int before = words.getInt(at);
            words.putInt(at, before + ((WordData) amount).getInt(amountAt));
            if (fetched != null) {
                ((WordData) fetched).putInt(0, before);
            }
        }
    }
}
