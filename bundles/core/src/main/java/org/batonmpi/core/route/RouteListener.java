package org.batonmpi.core.route;

import org.batonmpi.core.path.Path;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.netmod.Receiver;

/** What a route tells, and asks of, the virtual connection that it belongs to. */
public interface RouteListener {
    /** Learns of a new path, and returns what takes its packets. */
    Receiver onAttaching(Path path);

    /** Learns that the streams flow again, on a new path. */
    void onOpened();

    /** Learns that a path is about to close. Its netmod can still be called. */
    void onClosing(Path path);

    /** Learns that a path has closed, and touches no buffer any more. */
    void onClosed(Path path);

    /** Tells whether anything waits for a path. */
    boolean isPathNeeded();

    /** Tells whether the pair has said all that it had to, so that its path can retire. */
    boolean isFinished();

    /** Tells whether a peer that no longer listens may simply have finished first. */
    boolean mayHaveLeft();

    /** Tells whether the peer has asked to close the connection. */
    boolean isPeerClosing();

    /** Fails what has waited too long for a path. */
    void onUnreachable(DeviceException failure);

    /** Gives the peer up. */
    void giveUp(DeviceException failure);
}
