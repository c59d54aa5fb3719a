package org.batonmpi.core.util;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Spare objects, so that a steady flow of messages allocates nothing. */
public final class Pool<T> {
    private final int limit;
    private @Nullable Object[] spare = new Object[16];
    private int count;

    public Pool(int limit) {
        this.limit = limit;
    }

    /** Returns a spare, or null. Its slot is not cleared: what a pool hands out is expected back. */
    @SuppressWarnings("unchecked")
    public @Nullable T take() {
        return count == 0 ? null : (T) spare[--count];
    }

    public void give(T object) {
        if (count == limit) {
            return;
        }
        if (count == spare.length) {
            spare = Arrays.copyOf(spare, count * 2);
        }
        if (spare[count] != object) {
            spare[count] = object;
        }
        count++;
    }
}
