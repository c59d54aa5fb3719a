package org.batonmpi.core.message;

/** What stands behind a queued message: its {@link IncomingMessage}, or only its sender's inbox while it is just announced. */
sealed interface Holder permits Inbox, IncomingMessage {
    /** Returns the inbox of the message's sender. */
    Inbox inbox();
}
