package org.batonmpi.mpi.io;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import mpi.MPIException;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;

/** Runs nonblocking accesses one after another, on a thread that exists only while there are some. */
final class Background {
    private final Device device;
    private final ThreadPoolExecutor executor = new ThreadPoolExecutor(
            0,
            1,
            1,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform().name("baton-io").daemon().factory());
    private volatile CompletableFuture<?> last = CompletableFuture.completedFuture(true);

    Background(Device device) {
        this.device = device;
    }

    /** Queues work that returns a number of bytes, and ends the request with it. */
    synchronized void start(Operation request, LongSupplier work) {
        Operations.begin(request);
        last = CompletableFuture.supplyAsync(work::getAsLong, executor).handle((bytes, thrown) -> {
            Operations.setResult(request, Device.ANY, Device.ANY, thrown == null ? bytes : 0);
            device.complete(request, thrown == null ? null : failureOf(thrown));
            return true;
        });
    }

    private static DeviceException failureOf(Throwable thrown) {
        return ErrorClass.wrap(
                thrown.getCause() instanceof RuntimeException cause
                        ? cause
                        : new MPIException(ErrorClass.INTERN, String.valueOf(thrown.getMessage()), thrown));
    }

    /** Waits for all that has been queued. */
    void drain() {
        last.join();
    }

    void close() {
        executor.shutdown();
    }
}
