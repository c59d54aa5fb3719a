package org.batonmpi.mpi.rma;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RegionsTest {
    @Test
    void regionsStayApartAndTheirPlacesAreUsedAgain() {
        for (int seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            Regions regions = new Regions(null);
            List<byte[]> attached = new ArrayList<>();
            for (int step = 0; step < 500; step++) {
                if (attached.size() < random.nextInt(20)) {
                    attached.add(new byte[random.nextInt(4) * random.nextInt(65)]);
                    regions.attach(attached.getLast(), attached.getLast().length);
                } else if (!attached.isEmpty()) {
                    regions.detach(attached.remove(random.nextInt(attached.size())));
                }
                for (byte[] buffer : attached) {
                    long place = regions.placeOf(buffer);
                    assertSame(buffer, regions.find(place, buffer.length).buffer(), "seed " + seed);
                    assertSame(buffer, regions.find(place + buffer.length, 0).buffer(), "seed " + seed);
                    assertTrue(place < 20 * 512, "seed " + seed);
                }
            }
            attached.forEach(regions::detach);
            byte[] large = new byte[1 << 16];
            regions.attach(large, large.length);
            assertEquals(0, regions.placeOf(large), "the gaps were not merged with seed " + seed);
            assertThrows(IndexOutOfBoundsException.class, () -> regions.find(1, large.length));
        }
    }
}
