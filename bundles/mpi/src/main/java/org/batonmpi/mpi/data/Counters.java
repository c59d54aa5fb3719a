package org.batonmpi.mpi.data;

import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** Adds single ints and longs, the commonest one-sided update, with no copies. */
public final class Counters {
    private Counters() {}

    /** Returns a buffer whose first element can be used as such a counter, or null if it needs a closer look. */
    public static @Nullable Data tryOpen(@Nullable Object buffer, Type type) {
        Memory memory = buffer == null ? null : MemoryCache.of(buffer);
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
        return data instanceof Memory memory && !memory.confined && memory.has(bytes, at, 0);
    }

    /** Adds an amount to a counter, and puts what that held at the start of {@code fetched}, if given. */
    public static void add(Data amount, long amountAt, Data counter, long at, @Nullable Data fetched, int bytes) {
        Words words = (Words) counter;
        if (bytes == Long.BYTES) {
            long before = words.getLong(at);
            words.putLong(at, before + ((Words) amount).getLong(amountAt));
            if (fetched != null) {
                ((Words) fetched).putLong(0, before);
            }
        } else {
            int before = words.getInt(at);
            words.putInt(at, before + ((Words) amount).getInt(amountAt));
            if (fetched != null) {
                ((Words) fetched).putInt(0, before);
            }
        }
    }
}
