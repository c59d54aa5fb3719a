package org.batonmpi.fabric.netmod;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A free list of requests. A handle holds a generation, so that it cannot reach a later use of its request. */
public final class TaggedTransferPool {
    private final List<TaggedTransfer> all = new ArrayList<>();
    private final ArrayDeque<TaggedTransfer> free = new ArrayDeque<>();

    /** Makes an empty pool, which grows as needed. */
    public TaggedTransferPool() {}

    /** Takes a request. */
    public TaggedTransfer take() {
        TaggedTransfer request = free.pollLast();
        if (request == null) {
            if (all.size() == 1 << TaggedTransfer.INDEX_BITS) {
                throw new IllegalStateException("a connection cannot have over " + all.size() + " transfers at once");
            }
            request = new TaggedTransfer(all.size());
            all.add(request);
        }
        request.live = true;
        return request;
    }

    /** Returns the request with this handle, or null if it has been given back. */
    public @Nullable TaggedTransfer find(long handle) {
        int index = (int) handle & ((1 << TaggedTransfer.INDEX_BITS) - 1);
        TaggedTransfer request = index < all.size() ? all.get(index) : null;
        return request != null && request.live && request.handle() == handle ? request : null;
    }

    /** Gives a request back. */
    public void give(TaggedTransfer request) {
        request.clear();
        request.live = false;
        request.generation++;
        free.addLast(request);
    }
}
