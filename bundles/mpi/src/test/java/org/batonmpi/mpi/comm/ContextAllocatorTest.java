package org.batonmpi.mpi.comm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import mpi.MPIException;
import org.batonmpi.mpi.error.ErrorClass;
import org.junit.jupiter.api.Test;

class ContextAllocatorTest {
    @Test
    void reusesOnlyFreedBlocksAndClearsThemFirst() {
        Set<Integer> cleared = new HashSet<>();
        ContextAllocator contexts =
                new ContextAllocator(ContextAllocator.FIRST + 9 * ContextAllocator.LANES, cleared::add);
        List<Integer> live = new ArrayList<>();
        Set<Integer> used = new HashSet<>();
        Random random = new Random(1);
        for (int step = 0; step < 5000; step++) {
            if (live.size() == 10) {
                assertEquals(
                        ErrorClass.INTERN,
                        assertThrows(MPIException.class, contexts::take).getErrorClass());
            }
            if (live.size() == 10 || (!live.isEmpty() && random.nextBoolean())) {
                Collections.shuffle(live, random);
                contexts.release(live.removeLast());
                continue;
            }
            cleared.clear();
            int block = contexts.take();
            assertFalse(live.contains(block));
            assertTrue(used.add(block) || cleared.contains(block + ContextAllocator.LANES - 1));
            assertTrue(Collections.disjoint(cleared, live));
            live.add(block);
        }
        assertEquals(10, used.size());
    }
}
