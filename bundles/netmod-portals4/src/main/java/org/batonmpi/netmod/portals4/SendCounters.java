package org.batonmpi.netmod.portals4;

import java.util.function.ObjLongConsumer;

/** Counts an endpoint's sends by the way that they went. */
final class SendCounters {
    long empty;
    long copied;
    long medium;
    long fetched;

    void report(ObjLongConsumer<String> sink) {
        sink.accept("sends.zero", empty);
        sink.accept("sends.short", copied);
        sink.accept("sends.medium", medium);
        sink.accept("sends.long", fetched);
    }
}
