package org.batonmpi.fabric.port;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.batonmpi.spi.Data;
import org.junit.jupiter.api.Test;

class RegistrationCacheTest implements RegistrationCache.Registrar {
    private static final int LIMIT_BYTES = 1 << 16;

    private record Range(long address, long length) {}

    private final Map<Long, Range> registered = new HashMap<>();
    private final RegistrationCache cache = new RegistrationCache(this, LIMIT_BYTES);
    private long handles;

    @Override
    public long register(long address, long length) {
        registered.put(++handles, new Range(address, length));
        return handles;
    }

    @Override
    public void deregister(long handle) {
        assertNotNull(registered.remove(handle));
    }

    @Test
    void coversEveryTransferAndKeepsItsBound() throws IOException {
        Random random = new Random(1);
        List<Data> buffers = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            buffers.add(stable(Arena.ofAuto().allocate(1 + random.nextInt(LIMIT_BYTES / 2))));
        }
        List<RegistrationCache.Entry> inUse = new ArrayList<>();
        for (int step = 0; step < 20_000; step++) {
            if (inUse.size() == 2) {
                inUse.remove(random.nextInt(2)).release();
            }
            Data data = buffers.get(random.nextInt(buffers.size()));
            long offset = random.nextLong(data.segment().byteSize());
            long length = 1 + random.nextLong(data.segment().byteSize() - offset);
            inUse.add(cache.acquire(data, offset, length));

            Range range = registered.get(inUse.getLast().handle);
            long address = data.segment().address() + offset;
            assertTrue(range.address <= address && address + length <= range.address + range.length);
            inUse.forEach(entry -> assertTrue(registered.containsKey(entry.handle)));
            long bytes = registered.values().stream().mapToLong(Range::length).sum();
            assertEquals(bytes, cache.bytes());
            assertTrue(bytes <= LIMIT_BYTES, () -> bytes + " bytes are registered");
        }
    }

    @Test
    void registersABufferOnceForAllItsParts() throws IOException {
        Data data = stable(Arena.ofAuto().allocate(4096));
        for (int offset = 0; offset < 4096; offset += 512) {
            cache.acquire(data, offset, 512).release();
        }
        assertEquals(1, handles);
    }

    @Test
    void neitherKeepsABufferAliveNorTakesItsSuccessorForIt() throws IOException {
        MemorySegment sameAddress = Arena.ofAuto().allocate(4096);
        Data first = stable(sameAddress);
        RegistrationCache.Entry old = cache.acquire(first, 0, 4096);
        WeakReference<Data> watched = new WeakReference<>(first);
        first = null;
        System.gc();
        assertTrue(watched.refersTo(null));

        Data second = stable(sameAddress);
        long handle = cache.acquire(second, 0, 4096).handle;
        assertNotEquals(old.handle, handle);
        assertEquals(Set.of(old.handle, handle), registered.keySet());
        old.release();
        cache.sweep();
        assertEquals(Set.of(handle), registered.keySet());
        assertEquals(handle, cache.acquire(second, 0, 4096).handle);
    }

    private static Data stable(MemorySegment memory) {
        return new Data(memory, true, null);
    }
}
