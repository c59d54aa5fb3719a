package org.batonmpi.cli.bench.rank;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Figures other than the time of an operation. Each is the worst rank's. */
final class ResourceMeasurements {
    private static final int EXCHANGES = 64;
    private static final double MIB = 1 << 20;

    private ResourceMeasurements() {}

    /** Returns the bytes that a rank allocates for each message. */
    static double allocation(RankCase rankCase, Sampler sampler, Kernel kernel) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long steps = 10 * sampler.warmUp(rankCase, kernel);
        long before = threads.getTotalThreadAllocatedBytes();
        Sampler.repeat(kernel.step(), steps);
        double bytes = (double) (threads.getTotalThreadAllocatedBytes() - before);
        return rankCase.calls().max(bytes / (double) steps / kernel.operations());
    }

    /** Returns the percentage of a core that a rank uses while it waits as many seconds as the size says. */
    static double idle(RankCase rankCase) throws InterruptedException {
        MessageBuffer block = MessageBuffer.of(rankCase.kind(), Double.BYTES);
        rankCase.barrier();
        Duration before = processorTime();
        if (rankCase.rank() == 0) {
            Thread.sleep(Duration.ofSeconds(rankCase.size()));
            rankCase.calls().send(block, 1, 0);
        } else {
            rankCase.calls().receive(block, 0, 0);
        }
        return rankCase.calls().max(processorTime().minus(before).toMillis() / 10.0 / (double) rankCase.size());
    }

    private static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }

    /** Returns the MiB that a rank has grown by when a receiver turns to blocking sends that it ignored for 2 s. */
    static double flood(RankCase rankCase) throws IOException, InterruptedException {
        MessageBuffer block = MessageBuffer.of(rankCase.kind(), Double.BYTES);
        rankCase.barrier();
        long before = statusBytes("VmRSS:");
        for (long i = 0; rankCase.rank() == 0 && i < rankCase.size(); i++) {
            rankCase.calls().send(block, 1, 0);
        }
        if (rankCase.rank() == 1) {
            Thread.sleep(Duration.ofSeconds(2));
        }
        long grown = statusBytes("VmRSS:") - before;
        for (long i = 0; rankCase.rank() == 1 && i < rankCase.size(); i++) {
            rankCase.calls().receive(block, 0, 0);
        }
        return rankCase.calls().max(grown / MIB);
    }

    /** Returns the MiB of live heap and touched shared memory that each peer after the first adds to rank 0. */
    static double memoryPerPeer(RankCase rankCase) throws IOException {
        MessageBuffer block = MessageBuffer.of(BufferKind.ARRAY, rankCase.size());
        long before = 0;
        for (int peer = 1; peer < rankCase.ranks(); peer++) {
            for (int i = 0; i < EXCHANGES; i++) {
                if (rankCase.rank() == 0) {
                    rankCase.calls().send(block, peer, 0);
                    rankCase.calls().receive(block, peer, 0);
                } else if (rankCase.rank() == peer) {
                    rankCase.calls().receive(block, 0, 0);
                    rankCase.calls().send(block, 0, 0);
                }
            }
            before = peer == 1 ? footprint() : before;
        }
        return (footprint() - before) / MIB / (rankCase.ranks() - 2);
    }

    private static long footprint() throws IOException {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory() + statusBytes("RssShmem:");
    }

    private static long statusBytes(String field) throws IOException {
        String status = Files.readString(Path.of("/proc/self/status"));
        int start = status.indexOf(field) + field.length();
        return 1024
                * Long.parseLong(
                        status.substring(start, status.indexOf("kB", start)).strip());
    }
}
