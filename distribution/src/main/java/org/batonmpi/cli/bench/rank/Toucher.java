package org.batonmpi.cli.bench.rank;

import java.nio.ByteBuffer;

/**
 * Uses a payload as a program would, so that its cache lines really move between the cores. It touches one element of each
 * line, through the array or the buffer itself.
 */
final class Toucher {
    private static final int LINE_BYTES = 64;

    private int increment = 1;

    /** Makes later writes store what was there, so that the payload can be checked. */
    void keepValues() {
        increment = 0;
    }

    /** Does what a sender does before it sends. */
    void write(MessageBuffer block) {
        int added = increment;
        if (block.memory() instanceof double[] doubles) {
            for (int i = 0; i < doubles.length; i += LINE_BYTES / Double.BYTES) {
                doubles[i] += added;
            }
        } else if (block.memory() instanceof byte[] bytes) {
            for (int i = 0; i < bytes.length; i += LINE_BYTES) {
                bytes[i] = (byte) (bytes[i] + added);
            }
        } else {
            ByteBuffer buffer = (ByteBuffer) block.memory();
            for (int i = 0, end = buffer.limit(); i < end; i += LINE_BYTES) {
                buffer.put(i, (byte) (buffer.get(i) + added));
            }
        }
    }

    /** Does what a receiver does once it has received. */
    void read(MessageBuffer block) {
        readMemory(block.memory());
    }

    void readMemory(Object memory) {
        long sum = 0;
        if (memory instanceof double[] doubles) {
            for (int i = 0; i < doubles.length; i += LINE_BYTES / Double.BYTES) {
                sum |= Double.doubleToRawLongBits(doubles[i]);
            }
        } else if (memory instanceof byte[] bytes) {
            for (int i = 0; i < bytes.length; i += LINE_BYTES) {
                sum += bytes[i];
            }
        } else {
            ByteBuffer buffer = (ByteBuffer) memory;
            for (int i = 0, end = buffer.limit(); i < end; i += LINE_BYTES) {
                sum += buffer.get(i);
            }
        }
        // Using the sum keeps the compiler from dropping the loads. It is not stored, since threads share this object.
        if (sum == Long.MIN_VALUE) {
            throw new IllegalStateException("a payload holds only negative zeros");
        }
    }
}
