package org.batonmpi.netmod.portals4;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** The long payloads under way in one direction of a connection, by id. It allocates only to grow. */
final class LongTransferTable {
    /** One payload. */
    static final class LongTransfer {
        long id;
        Data data = Data.EMPTY;
        long offset;
        long length;
        boolean exposed;
        long handle;
        long fetched;
        private @Nullable LongTransfer next;
    }

    private @Nullable LongTransfer[] buckets = new LongTransfer[8];
    private final ArrayDeque<LongTransfer> spare = new ArrayDeque<>();
    private int size;

    LongTransfer add(long id, Data data, long offset, long length) {
        if (++size > buckets.length) {
            List<LongTransfer> all = list();
            buckets = new LongTransfer[buckets.length * 2];
            for (LongTransfer transfer : all) {
                link(transfer);
            }
        }
        LongTransfer transfer = spare.isEmpty() ? new LongTransfer() : spare.removeLast();
        transfer.id = id;
        transfer.data = data;
        transfer.offset = offset;
        transfer.length = length;
        transfer.exposed = false;
        transfer.fetched = 0;
        link(transfer);
        return transfer;
    }

    @Nullable
    LongTransfer find(long id) {
        LongTransfer transfer = buckets[bucketOf(id)];
        while (transfer != null && transfer.id != id) {
            transfer = transfer.next;
        }
        return transfer;
    }

    void remove(LongTransfer transfer) {
        int bucket = bucketOf(transfer.id);
        if (buckets[bucket] == transfer) {
            buckets[bucket] = transfer.next;
        }
        for (LongTransfer before = buckets[bucket]; before != null; before = before.next) {
            if (before.next == transfer) {
                before.next = transfer.next;
            }
        }
        transfer.data = Data.EMPTY;
        spare.addLast(transfer);
        size--;
    }

    List<LongTransfer> list() {
        List<LongTransfer> all = new ArrayList<>();
        for (LongTransfer first : buckets) {
            for (LongTransfer transfer = first; transfer != null; transfer = transfer.next) {
                all.add(transfer);
            }
        }
        return all;
    }

    private void link(LongTransfer transfer) {
        int bucket = bucketOf(transfer.id);
        transfer.next = buckets[bucket];
        buckets[bucket] = transfer;
    }

    private int bucketOf(long id) {
        return (int) ((id * 0x9E3779B97F4A7C15L) >>> 32) & (buckets.length - 1);
    }
}
