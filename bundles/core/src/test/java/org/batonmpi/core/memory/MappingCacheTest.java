package org.batonmpi.core.memory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.batonmpi.link.memory.SharedFile;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.SharedRegion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MappingCacheTest {
    private final MappingCache cache = new MappingCache(Runnable::run);
    private final PeerMappings peer = cache.of(new ProcessId("job", 1));

    private record Known(SharedFile file, MemorySegment segment) {}

    private MemorySegment find(SharedRegion region) {
        return peer.find(region.owner(), region.key());
    }

    @Test
    void aFileStaysMappedUntilTheSweepAfterItsOwnerDropsIt(@TempDir Path directory) throws IOException {
        Random random = new Random(1);
        List<Known> open = new ArrayList<>();
        List<Known> dropped = new ArrayList<>();
        for (int step = 1; step <= 300; step++) {
            if (open.size() < random.nextInt(16)) {
                SharedFile file = SharedFile.create(directory, step);
                open.add(new Known(file, find(file.region())));
                assertEquals(step, open.getLast().segment.byteSize());
            } else if (!open.isEmpty()) {
                dropped.add(open.remove(random.nextInt(open.size())));
                dropped.getLast().file.close();
            }
            if (step % 10 == 0) {
                dropped.forEach(known -> assertTrue(known.segment.scope().isAlive()));
                cache.sweep(step * 1_000_000_000L);
                dropped.forEach(known -> assertFalse(known.segment.scope().isAlive()));
                dropped.forEach(known -> assertNull(find(known.file.region())));
                dropped.clear();
            }
            open.forEach(known -> assertSame(known.segment, find(known.file.region())));
        }
        cache.close();
        for (Known known : open) {
            assertFalse(known.segment.scope().isAlive());
            assertNull(find(known.file.region()));
            known.file.close();
        }
    }

    @Test
    void aPeerWhoseFirstFileCannotBeMappedIsNotTriedAgain() {
        assertNull(find(new SharedRegion((int) ProcessHandle.current().pid(), Integer.MAX_VALUE, 7, 0)));
        assertTrue(peer.isDenied());
    }
}
