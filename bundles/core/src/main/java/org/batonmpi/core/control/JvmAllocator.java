package org.batonmpi.core.control;

import java.lang.management.ManagementFactory;
import java.lang.ref.SoftReference;
import java.util.Locale;
import org.batonmpi.core.util.Allocator;
import org.batonmpi.spi.Store;

/**
 * The JVM's own memory. The heap's reserve is an array that is only softly reachable: the collector frees it before it
 * lets any allocation fail, so whatever the engine had begun finds room, and the engine sees that it is gone.
 */
final class JvmAllocator implements Allocator {
    private static final int RESERVE_BYTES = 1 << 20;
    private static final String DIRECT_LIMIT_OPTION = "-XX:MaxDirectMemorySize=";

    private volatile SoftReference<byte[]> reserve = new SoftReference<>(new byte[RESERVE_BYTES]);

    @Override
    public boolean hasReserve() {
        return reserve.get() != null;
    }

    @Override
    public void renewReserve() {
        reserve = new SoftReference<>(new byte[RESERVE_BYTES]);
    }

    @Override
    public long[] newWords(int count) {
        return new long[count];
    }

    @Override
    public Store newDirectStore(int bytes) {
        return new Store(bytes);
    }

    @Override
    public long heapLimitBytes() {
        return Runtime.getRuntime().maxMemory();
    }

    @Override
    public long directLimitBytes() {
        long limit = heapLimitBytes();
        for (String option : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
            if (option.startsWith(DIRECT_LIMIT_OPTION)) {
                // The JVM has accepted it: a number, and perhaps one of its four units.
                String size = option.substring(DIRECT_LIMIT_OPTION.length()).toLowerCase(Locale.ROOT);
                int unit = "kmgt".indexOf(size.charAt(size.length() - 1)) + 1;
                limit = Long.decode(unit == 0 ? size : size.substring(0, size.length() - 1)) << (10 * unit);
            }
        }
        return limit;
    }
}
