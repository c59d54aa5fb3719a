package org.batonmpi.mpi.message;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ObjectCountTest {
    @Test
    void thePaddedLengthGivesTheNumberBack() {
        Random random = new Random(2);
        for (int i = 0; i < 100_000; i++) {
            long objects = 1L + random.nextInt(1 << random.nextInt(26));
            long bytes = 1L + random.nextInt(1 << random.nextInt(31));
            long padded = ObjectCount.pad(bytes, objects);
            assertEquals(objects, ObjectCount.of(padded));
            assertTrue(padded >= bytes && padded - bytes < 32 * objects);
        }
        assertEquals(0, ObjectCount.of(ObjectCount.pad(0, 0)));
    }
}
