package org.batonmpi.mpi.rma;

import java.lang.foreign.ValueLayout;
import java.util.List;
import org.batonmpi.mpi.data.Type;

/**
 * The messages of a window, all in native byte order. An operation travels in pieces, each a whole request:
 *
 * <pre>
 * 0      1     2      4      8        16                           16 + 16 * runs
 * | kind | op  | type | runs | length | (place, bytes) of each run | operand      |
 * </pre>
 *
 * For {@link #ADD}, op is the word and length the amount. Requests are answered in order. The reply to one that reads
 * is the data; if it was refused, the reply is empty and has the error's class as its signature. The reply to {@link
 * #ADD} is three longs: what the word held, the lock's releases, and the error class of a write of this origin that was
 * refused since the last such reply, or zero. {@link #ABANDON} has no reply; its length is the new value of {@link
 * LockWords#ABANDONED}.
 */
final class WindowProtocol {
    static final int REQUEST_TAG = 0;
    static final int REPLY_TAG = 1;
    static final int POST_TAG = 2;
    static final int COMPLETE_TAG = 3;

    /** No message has this tag, so a receive for it ends only when its source has died or is in {@code Finalize}. */
    static final int UNSENT_TAG = 4;

    static final byte PUT = 0;
    static final byte GET = 1;
    static final byte ACCUMULATE = 2;
    static final byte GET_ACCUMULATE = 3;
    static final byte COMPARE_AND_SWAP = 4;
    static final byte ADD = 5;
    static final byte ABANDON = 6;

    static final long KIND = 0;
    static final long OP = 1;
    static final long TYPE = 2;
    static final long RUNS = 4;
    static final long LENGTH = 8;
    static final int HEADER_BYTES = 16;
    static final int RUN_BYTES = 16;
    static final int STATUS_BYTES = 3 * Long.BYTES;

    /** A multiple of the size of everything that a predefined operation combines. */
    static final int PIECE_BYTES = 48 << 10;

    /** The same for a noncontiguous target, each byte of which may be a run. */
    static final int SCATTERED_PIECE_BYTES = 48 * 60;

    static final int MAX_REQUEST_BYTES = HEADER_BYTES + RUN_BYTES + PIECE_BYTES;

    static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED;

    /** What the elements of an accumulate can be. */
    static final List<Type> TYPES = List.of(
            Type.LONG,
            Type.INT,
            Type.DOUBLE,
            Type.FLOAT,
            Type.BYTE,
            Type.CHAR,
            Type.SHORT,
            Type.BOOLEAN,
            Type.INT2,
            Type.SHORT2,
            Type.LONG2,
            Type.FLOAT2,
            Type.DOUBLE2,
            Type.FLOAT_COMPLEX,
            Type.DOUBLE_COMPLEX,
            Type.SHORT_INT,
            Type.LONG_INT,
            Type.FLOAT_INT,
            Type.DOUBLE_INT);

    private WindowProtocol() {}

    /** Returns the number of the predefined type that a type is made of. A mixed one can only be replaced, as bytes. */
    static byte numberOf(Type type) {
        for (int i = 0; i < TYPES.size(); i++) {
            if (TYPES.get(i).element() == type.element() && TYPES.get(i).shape() == type.shape()) {
                return (byte) i;
            }
        }
        return numberOf(Type.BYTE);
    }
}
