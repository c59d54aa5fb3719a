package org.batonmpi.core.progress;

/** Something that has to be polled for packets: a netmod with connections. It throws nothing of its own. */
public interface Pollable {
    /** Delivers what has arrived, and returns zero if nothing happened. */
    int poll();

    /** Prepares for sleep, and returns the most nanoseconds that it may last. */
    long arm();
}
