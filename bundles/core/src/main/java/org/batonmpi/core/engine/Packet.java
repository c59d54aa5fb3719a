package org.batonmpi.core.engine;

import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.netmod.MatchBits;

/**
 * The wire format. Every packet has a header word, an envelope word and a payload.
 *
 * <pre>
 * header   63        32 31          8 7     0
 *         |  argument  | source rank | type  |
 *
 * type      argument      envelope        payload
 * EAGER     total bytes   context, tag    the first bytes
 * SYNC      total bytes   context, tag    the same; the receiver answers a match with ACK
 * MORE      -             -               the next bytes of the last EAGER or SYNC
 * RTS       RTS_* flags   context, tag    length (8), region (24)
 * ACK       ACK_* result  message id      -
 * CANCEL    -             message id      -
 * ABORT     -             message id      -          the sender's buffer is gone
 * CLOSE     acknowledges  -               -
 *
 * HERE      -             -               -          the answering side has the new path
 * PROPOSE   -             -               -          the follower asks the leader to take it
 * COMMIT    -             epoch           -          the leader takes it
 * READY     fenced epoch  position        -          the old paths are done with; send from here
 * MARKER    -             -               -          no more stream packets or DATA on this path
 * STATUS    -             position        credit limit (8)
 * CTS       CTS_* mode    message id      from (8), to (8), then transfer (8), cookie (8) or region (24)
 * DATA      -             message id      the next bytes asked for
 * COOKIE    -             transfer        cookie (8)
 * DONE      succeeded     message id      -          the sender has copied its share
 *
 * region:   pid (4), descriptor (4), key (8), offset (8)
 * </pre>
 *
 * <p>The first group makes up the pair's <em>stream</em>, which goes on from path to path and is replayed after a
 * break. A position in it counts payload bytes, and one for each packet but MORE, so that cutting a message into other
 * pieces for another netmod moves nothing. The second group belongs to one path and dies with it. A message's id is its
 * number in the stream; both ends count, so it does not travel with the message.
 */
final class Packet {
    static final int EAGER = MatchBits.EAGER;
    static final int SYNC = MatchBits.SYNC;
    static final int MORE = 3;
    static final int RTS = MatchBits.RTS;
    static final int ACK = 5;
    static final int CANCEL = 6;
    static final int ABORT = 7;
    static final int CLOSE = 8;
    static final int HERE = 9;
    static final int PROPOSE = 10;
    static final int COMMIT = 11;
    static final int READY = 12;
    static final int MARKER = 13;
    static final int STATUS = 14;
    static final int CTS = 15;
    static final int DATA = 16;
    static final int COOKIE = 17;
    static final int DONE = 18;

    /** The receiver should take the message in, matched or not, when its budget allows. */
    static final int RTS_FETCHABLE = 1;
    /** The sender's buffer is contiguous and cannot be closed. */
    static final int RTS_FIXED = 2;
    /** It is native memory too. */
    static final int RTS_NATIVE = 4;
    /** It lies in the region. */
    static final int RTS_SHARED = 8;

    static final int ACK_TAKEN = 0;
    static final int ACK_CANCELLED = 1;
    static final int ACK_NOT_CANCELLED = 2;
    /** Plus the ordinal of a {@link DeviceException.Kind}: the receiver's context is shut. */
    static final int ACK_REFUSED = 3;

    static final int CTS_PACKETS = 0;
    static final int CTS_NETMOD = 1;
    static final int CTS_DIRECT = 2;

    private Packet() {}

    static long header(int type, int source, int argument) {
        return type | (long) source << 8 | (long) argument << 32;
    }

    static int type(long header) {
        return (int) header & 0xFF;
    }

    static int source(long header) {
        return (int) header >>> 8;
    }

    static int argument(long header) {
        return (int) (header >>> 32) & 0x3FFFF;
    }

    static long sign(long header, int signature) {
        return header | (long) signature << 50;
    }

    static int signature(long header) {
        return (int) (header >>> 50);
    }

    static boolean isStream(long header) {
        return type(header) <= CLOSE;
    }

    /** Returns how far a stream packet moves the position. */
    static int weight(long header, int length) {
        return type(header) == MORE ? length : length + 1;
    }

    static void require(boolean condition, String broken) {
        if (!condition) {
            throw new IllegalStateException(broken);
        }
    }
}
