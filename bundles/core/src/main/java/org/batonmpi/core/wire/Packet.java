package org.batonmpi.core.wire;

import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.netmod.MatchBits;

/**
 * The wire format. Every packet has a header word, an envelope word and a payload.
 *
 * <pre>
 *                      63       50 49      32 31          8 7     0
 * header of a message | signature |   size   | source rank | type  |
 * any other header    |       argument       |      0      | type  |
 *
 * type      size or argument  envelope      payload
 * EAGER     total bytes       context, tag  the first bytes
 * SYNC      total bytes       context, tag  the same; the receiver answers a match with ACK
 * MORE      -                 -             the next bytes of the last EAGER or SYNC
 * RTS       RTS_* flags       context, tag  length (8), region (24)
 * ACK       ACK_* result      message id    -
 * CANCEL    CANCEL_* scope    message id    -
 * ABORT     -                 message id    -          the sender's buffer is gone
 * CLOSE     acknowledges      -             -
 * FINALIZE  -                 -             -          the sender's program sends and receives nothing more
 * STALLED   -                 -             -          a wait of the sender is about to fail because of FINALIZE
 *
 * HERE      -                 -             -          the answering side has the new path
 * PROPOSE   -                 -             -          the follower asks the leader to take it
 * COMMIT    -                 epoch         -          the leader takes it
 * READY     fenced epoch      position      -          the old paths are done with; send from here
 * MARKER    -                 -             -          no more stream packets or DATA on this path
 * STATUS    wants an answer   position      credit limit (8)
 * CTS       CTS_* mode        message id    from (8), to (8), then transfer (8), cookie (8) or region (24)
 * DATA      -                 message id    the next bytes asked for
 * COOKIE    -                 transfer      cookie (8)
 * DONE      succeeded         message id    -          the sender has copied its share
 *
 * region:   pid (4), descriptor (4), key (8), offset (8)
 * </pre>
 *
 * <p>The first group makes up the pair's <em>stream</em>, which goes on from path to path and is replayed after a
 * break. A position in it counts payload bytes, and one for each packet but MORE, so that cutting a message into other
 * pieces for another netmod moves nothing. The second group belongs to one path and dies with it. A message's id is its
 * number in the stream; both ends count, so it does not travel with the message.
 */
public final class Packet {
    public static final int EAGER = MatchBits.EAGER;
    public static final int SYNC = MatchBits.SYNC;
    public static final int MORE = 3;
    public static final int RTS = MatchBits.RTS;
    public static final int ACK = 5;
    public static final int CANCEL = 6;
    public static final int ABORT = 7;
    public static final int CLOSE = 8;
    public static final int FINALIZE = 9;
    public static final int STALLED = 10;

    public static final int HERE = 11;
    public static final int PROPOSE = 12;
    public static final int COMMIT = 13;
    public static final int READY = 14;
    public static final int MARKER = 15;
    public static final int STATUS = 16;
    public static final int CTS = 17;
    public static final int DATA = 18;
    public static final int COOKIE = 19;
    public static final int DONE = 20;

    /** The receiver should take the message in, matched or not, when its budget allows. */
    public static final int RTS_FETCHABLE = 1;
    /** The sender's buffer is contiguous and cannot be closed. */
    public static final int RTS_FIXED = 2;
    /** It is native memory too. */
    public static final int RTS_NATIVE = 4;
    /** It lies in the region. */
    public static final int RTS_SHARED = 8;

    public static final int ACK_TAKEN = 0;
    public static final int ACK_CANCELLED = 1;
    public static final int ACK_NOT_CANCELLED = 2;
    /** The message was dropped because no receive will ever take it. */
    public static final int ACK_STRANDED = 3;
    /** Plus the ordinal of a {@link DeviceException.Kind}: the receiver's context is shut. */
    public static final int ACK_REFUSED = 4;

    /** Drop the message unless it has been matched. */
    public static final int CANCEL_UNMATCHED = 0;
    /** Drop it only if nothing but the receiver's program could ever take it in. */
    public static final int CANCEL_STRANDED = 1;

    public static final int CTS_PACKETS = 0;
    public static final int CTS_NETMOD = 1;
    public static final int CTS_DIRECT = 2;

    private static final int SIGNATURE_SHIFT = Long.SIZE - Device.SIGNATURE_BITS;
    private static final int SIZE_MASK = (1 << (SIGNATURE_SHIFT - Integer.SIZE)) - 1;

    private Packet() {}

    /** Returns the header of a packet that begins no message. */
    public static long header(int type, int argument) {
        return type | (long) argument << 32;
    }

    /** Returns the part of a message's header that says who sent what. */
    public static long label(int source, int signature) {
        return (long) source << 8 | (long) signature << SIGNATURE_SHIFT;
    }

    /** Returns the header of a packet that begins a message. */
    public static long messageHeader(int type, long label, int size) {
        return type | label | (long) size << 32;
    }

    public static int type(long header) {
        return (int) header & 0xFF;
    }

    public static int argument(long header) {
        return (int) (header >>> 32);
    }

    public static int source(long header) {
        return (int) header >>> 8;
    }

    /** Returns the total bytes of an EAGER or a SYNC, or the flags of an RTS. */
    public static int size(long header) {
        return (int) (header >>> 32) & SIZE_MASK;
    }

    public static int signature(long header) {
        return (int) (header >>> SIGNATURE_SHIFT);
    }

    /** Tells whether a header is that of an RTS with a flag. */
    public static boolean isAnnounced(long header, int flag) {
        return type(header) == RTS && (size(header) & flag) != 0;
    }

    public static boolean isStream(long header) {
        return type(header) <= STALLED;
    }

    /** Returns how far a stream packet moves the position. */
    public static int weight(long header, int length) {
        return type(header) == MORE ? length : length + 1;
    }

    /** Throws if the peer has broken a rule of the protocol. */
    public static void require(boolean condition, String violation) {
        if (!condition) {
            throw new IllegalStateException(violation);
        }
    }
}
