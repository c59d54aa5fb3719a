package org.batonmpi.netmod.portals4.rportals;

/**
 * Names an operation in its events.
 *
 * <pre>
 * 63      36 35     32 31                 0
 * | peer    | rportal | position in queue |
 * </pre>
 */
final class UserPointer {
    private UserPointer() {}

    static long of(int peerNumber, int rportal, int position) {
        return (long) peerNumber << 36 | (long) rportal << 32 | Integer.toUnsignedLong(position);
    }

    static int peerNumber(long pointer) {
        return (int) (pointer >>> 36);
    }

    static int rportal(long pointer) {
        return (int) (pointer >>> 32) & 0xF;
    }

    static int position(long pointer) {
        return (int) pointer;
    }
}
