package org.batonmpi.core.route;

/** Makes connections. It is called with the engine's lock held, so nothing here blocks. */
public interface Switchboard {
    /** Starts to connect. The attempt ends in {@link ConnectAttempt#connected} or {@link ConnectAttempt#failed}. */
    void dial(ConnectAttempt attempt);
}
