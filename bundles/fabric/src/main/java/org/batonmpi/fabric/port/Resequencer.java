package org.batonmpi.fabric.port;

import java.lang.foreign.MemorySegment;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Puts a channel's messages back in the order of their sequence numbers. Only one that comes early is copied. */
abstract class Resequencer {
    /** A message further ahead than this, or behind, was meant for another channel. */
    private static final int WINDOW = 1 << 20;

    private final Map<Integer, MemorySegment> early = new HashMap<>();
    private int expected;

    Resequencer(int first) {
        expected = first;
    }

    /** Takes the messages in order. */
    abstract void onNext(MemorySegment memory, long offset, int bytes);

    final Collection<MemorySegment> early() {
        return early.values();
    }

    /** Takes a message as it arrives, and tells whether it was in its turn. */
    final boolean offer(MemorySegment memory, long offset, int bytes) {
        int sequence = memory.get(MessageLayout.INT, offset + MessageLayout.SEQUENCE);
        if (sequence != expected) {
            if (Integer.compareUnsigned(sequence - expected, WINDOW) < 0) {
                early.put(sequence, MessageLayout.keep(memory, offset, bytes));
            }
            return false;
        }
        // The count follows the delivery, so that nothing is delivered after a message whose delivery threw.
        onNext(memory, offset, bytes);
        expected++;
        while (!early.isEmpty()) {
            MemorySegment next = early.remove(expected);
            if (next == null) {
                break;
            }
            onNext(next, 0, (int) next.byteSize());
            expected++;
        }
        return true;
    }
}
