package org.batonmpi.fabric.netmod;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TaggedTransferPoolTest {
    @Test
    void aLateHandleFindsNoLaterUseOfItsRequest() {
        TaggedTransferPool pool = new TaggedTransferPool();
        Random random = new Random(1);
        List<TaggedTransfer> live = new ArrayList<>();
        List<Long> stale = new ArrayList<>();
        Set<TaggedTransfer> made = new HashSet<>();
        for (int step = 0; step < 5000; step++) {
            if (live.size() < 8 && (live.isEmpty() || random.nextBoolean())) {
                live.add(pool.take());
                made.add(live.getLast());
            } else {
                TaggedTransfer request = live.remove(random.nextInt(live.size()));
                stale.add(request.handle());
                pool.give(request);
            }
            live.forEach(request -> assertSame(request, pool.find(request.handle())));
        }
        stale.forEach(handle -> assertNull(pool.find(handle)));
        assertEquals(8, made.size(), "requests are reused");
    }
}
