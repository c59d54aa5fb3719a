package org.batonmpi.mpi.io;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.jspecify.annotations.Nullable;

/** Runs nonblocking accesses one after another, on a thread that exists only while there are some. */
final class AccessQueue {
    private final Device device;
    private final ThreadPoolExecutor executor = new ThreadPoolExecutor(
            0,
            1,
            1,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform().name("baton-io").daemon().factory());
    private volatile CompletableFuture<?> last = CompletableFuture.completedFuture(true);

    AccessQueue(Device device) {
        this.device = device;
    }

    /** Queues work that returns a number of bytes, and ends the request with it. */
    synchronized void start(Operation request, LongSupplier work) {
        Operations.begin(request);
        last = CompletableFuture.runAsync(() -> run(request, work), executor);
    }

    private void run(Operation request, LongSupplier work) {
        try {
            Operations.setResult(request, Device.ANY, Device.ANY, 0);
            device.complete(request, attempt(request, work));
        } catch (Error e) {
            // Other ranks may be waiting for this one's part in the access.
            device.fail(e);
        }
    }

    private static @Nullable DeviceException attempt(Operation request, LongSupplier work) {
        try {
            Operations.setResult(request, Device.ANY, Device.ANY, work.getAsLong());
            return null;
        } catch (RuntimeException e) {
            return ErrorClass.wrap(e);
        }
    }

    /** Waits for all that has been queued. */
    void drain() {
        last.join();
    }

    void close() {
        executor.shutdown();
    }
}
