package org.batonmpi.mpi.memory;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class GcPolicyTest {
    @Test
    void droppedBytesStayInProportionToLiveOnesWithFewCollections() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            long largest = 64L << (10 + random.nextInt(15));
            int keptInAHundred = random.nextInt(3) * random.nextInt(51);
            GcPolicy pressure = new GcPolicy();
            List<Long> dropped = new ArrayList<>();
            long liveBytes = 0;
            long droppedBytes = 0;
            int collections = 0;
            for (int i = 1; i <= 2000; i++) {
                if (pressure.onAllocation(0)) {
                    pressure.beforeCollection();
                    dropped.forEach(pressure::onReclaimed);
                    pressure.afterCollection(0, 0);
                    dropped.clear();
                    droppedBytes = 0;
                    collections++;
                }
                long bytes = random.nextLong(32 << 10, largest);
                pressure.onHeld(bytes);
                if (random.nextInt(100) < keptInAHundred) {
                    liveBytes += bytes;
                } else {
                    dropped.add(bytes);
                    droppedBytes += bytes;
                }
                long bound = Math.max(GcPolicy.MIN_SLACK_BYTES, liveBytes) + GcPolicy.MIN_ALLOCATIONS * largest;
                assertTrue(droppedBytes <= bound, "seed " + seed);
                assertTrue(collections <= i / GcPolicy.MIN_ALLOCATIONS, "seed " + seed);
            }
            assertTrue(keptInAHundred < 50 || collections < 40, "seed " + seed);
        }
    }

    @Test
    void aLongCollectionIsFollowedByARest() {
        GcPolicy pressure = new GcPolicy();
        pressure.onHeld(1);
        pressure.beforeCollection();
        pressure.afterCollection(0, 1_000_000_000);
        for (int i = 0; i < 100; i++) {
            pressure.onAllocation(0);
        }
        assertFalse(pressure.onShortage(5_000_000_000L));
        assertTrue(pressure.onShortage(15_000_000_000L));
    }
}
