package org.batonmpi.core.message;

/** What stands behind a queued message: its {@link Message}, or only its sender's inbox while it is just announced. */
sealed interface Holder permits Inbox, Message {
    /** Returns the inbox of the message's sender. */
    Inbox inbox();
}
