package org.batonmpi.fabric.netmod;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A free list of transfers. A handle holds a generation, so that it cannot reach a later use of its transfer. */
final class TaggedTransferPool {
    private final List<TaggedTransfer> all = new ArrayList<>();
    private final ArrayDeque<TaggedTransfer> free = new ArrayDeque<>();

    /** Takes a transfer. */
    TaggedTransfer take() {
        TaggedTransfer transfer = free.pollLast();
        if (transfer == null) {
            if (all.size() == 1 << TaggedTransfer.INDEX_BITS) {
                throw new IllegalStateException("a connection cannot have over " + all.size() + " transfers at once");
            }
            transfer = new TaggedTransfer(all.size());
            all.add(transfer);
        }
        transfer.live = true;
        return transfer;
    }

    /** Returns the transfer with this handle, or null if it has been given back. */
    @Nullable
    TaggedTransfer find(long handle) {
        int index = (int) handle & ((1 << TaggedTransfer.INDEX_BITS) - 1);
        TaggedTransfer transfer = index < all.size() ? all.get(index) : null;
        return transfer != null && transfer.live && transfer.handle() == handle ? transfer : null;
    }

    /** Gives a transfer back. */
    void give(TaggedTransfer transfer) {
        transfer.clear();
        transfer.live = false;
        transfer.generation++;
        free.addLast(transfer);
    }
}
