package org.batonmpi.netmod.portals4;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.batonmpi.spi.Data;
import org.jspecify.annotations.Nullable;

/** The long payloads under way in one direction of a connection, by id. It allocates only to grow. */
final class Transfers {
    /** One payload. */
    static final class Transfer {
        long id;
        Data data = Data.EMPTY;
        long offset;
        long length;
        boolean exposed;
        long handle;
        long fetched;
        private @Nullable Transfer next;
    }

    private @Nullable Transfer[] buckets = new Transfer[8];
    private final ArrayDeque<Transfer> spare = new ArrayDeque<>();
    private int size;

    Transfer add(long id, Data data, long offset, long length) {
        if (++size > buckets.length) {
            List<Transfer> all = list();
            buckets = new Transfer[buckets.length * 2];
            for (Transfer transfer : all) {
                link(transfer);
            }
        }
        Transfer transfer = spare.isEmpty() ? new Transfer() : spare.removeLast();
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
    Transfer find(long id) {
        Transfer transfer = buckets[bucketOf(id)];
        while (transfer != null && transfer.id != id) {
            transfer = transfer.next;
        }
        return transfer;
    }

    void remove(Transfer transfer) {
        int bucket = bucketOf(transfer.id);
        if (buckets[bucket] == transfer) {
            buckets[bucket] = transfer.next;
        }
        for (Transfer before = buckets[bucket]; before != null; before = before.next) {
            if (before.next == transfer) {
                before.next = transfer.next;
            }
        }
        transfer.data = Data.EMPTY;
        spare.addLast(transfer);
        size--;
    }

    List<Transfer> list() {
        List<Transfer> all = new ArrayList<>();
        for (Transfer first : buckets) {
            for (Transfer transfer = first; transfer != null; transfer = transfer.next) {
                all.add(transfer);
            }
        }
        return all;
    }

    private void link(Transfer transfer) {
        int bucket = bucketOf(transfer.id);
        transfer.next = buckets[bucket];
        buckets[bucket] = transfer;
    }

    private int bucketOf(long id) {
        return (int) ((id * 0x9E3779B97F4A7C15L) >>> 32) & (buckets.length - 1);
    }
}
