package org.batonmpi.spi.netmod;

import org.batonmpi.spi.Data;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.Settings;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Receive offload: a list of receives that the core has lent, so that messages land in the program's memory. One
 * instance serves all the connections that return it. {@link MatchBits} tells which packets are messages.
 *
 * <p>A packet <em>may</em> land in the oldest lent receive that accepts it, and in no other, if
 *
 * <ul>
 *   <li>it is a {@linkplain MatchBits#isWhole whole} message, and
 *   <li>every earlier packet of its connection that {@linkplain MatchBits#beginsMessage begins a message} which that
 *       receive accepts has landed, or has been given to the core.
 * </ul>
 *
 * Its payload is then written, up to the receive's capacity, and nothing else is. It is reported with {@link
 * Receiver#onMatched} in its place among the connection's packets, by the end of the next poll and before any {@link
 * Receiver#onBroken}. Every other packet goes to the core as usual, which withdraws the receive if it is the match.
 *
 * <p>Calls are made with the engine's lock held, and must not block.
 */
@ConsumerType
public interface Offload {
    /** The most receives that are lent at once. Loans are numbered below this. */
    int MAX_LOANS = 256;

    /**
     * Tells whether a connection should offer the capability.
     *
     * @param faster whether its provider has been measured to be faster with it
     */
    static boolean isWanted(Settings settings, boolean faster) {
        String choice = settings.text(Setting.OFFLOAD);
        return choice.equals("on") || (faster && choice.equals("auto"));
    }

    /**
     * Adds a receive as the newest. Its memory is contiguous, writable and in no arena that can close. The source and
     * the tag may be {@link org.batonmpi.spi.device.Device#ANY}.
     *
     * @param loan names it until it has been withdrawn or reported
     * @return false if the core must keep it, for any reason
     */
    boolean tryLend(int loan, int context, int source, int tag, Data data, long offset, long capacity);

    /**
     * Takes a receive back. Unlike other methods, it may be called from inside a {@link Receiver}'s.
     *
     * @return false if a message has landed in it, which will be reported; the core polls before it closes a connection
     */
    boolean withdraw(int loan);
}
