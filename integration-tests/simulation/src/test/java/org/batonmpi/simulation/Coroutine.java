package org.batonmpi.simulation;

import static org.junit.jupiter.api.Assertions.assertNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.batonmpi.spi.device.Peer;

/**
 * Runs code that blocks in the device. It has a thread, but the thread runs only while the simulation waits for it, so
 * the run stays deterministic.
 */
final class Coroutine implements InvocationHandler {
    private final SimulatedRank rank;
    private final Semaphore turn = new Semaphore(0);
    private final Semaphore back = new Semaphore(0);
    private Operation awaited;
    private Throwable thrown;
    boolean ended;

    Coroutine(SimulatedRank rank, Consumer<Device> body) {
        this.rank = rank;
        Device device =
                (Device) Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Device.class}, this);
        Thread.ofPlatform().daemon().start(() -> {
            turn.acquireUninterruptibly();
            try {
                body.accept(device);
            } catch (RuntimeException | Error e) {
                thrown = e;
            }
            ended = true;
            back.release();
        });
    }

    /** Lets it run until it next has to wait, if it can go on. */
    void resume() {
        if (!ended && !rank.memory.isFull() && (awaited == null || !Operations.isPending(awaited))) {
            turn.release();
            back.acquireUninterruptibly();
            if (thrown != null) {
                throw new AssertionError("rank " + rank.number + " threw " + thrown, thrown);
            }
        }
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] a) throws ReflectiveOperationException {
        Device real = rank.program;
        switch (method.getName()) {
            case "send" -> {
                Operation send = new Operation();
                real.startSend(
                        send,
                        (Peer) a[0],
                        (int) a[1],
                        (int) a[2],
                        (int) a[3],
                        (int) a[4],
                        (Data) a[5],
                        (long) a[6],
                        (long) a[7],
                        false);
                await(send);
                assertNull(Operations.failure(send));
            }
            case "receive" -> {
                real.startReceive(
                        (Operation) a[0],
                        (Peer) a[1],
                        (int) a[2],
                        (int) a[3],
                        (int) a[4],
                        (Data) a[5],
                        (long) a[6],
                        (long) a[7]);
                await((Operation) a[0]);
            }
            case "await" -> await((Operation) a[0]);
            case "progress" -> suspend(null);
            default -> {
                return method.invoke(real, a);
            }
        }
        return null;
    }

    private void await(Operation operation) {
        if (Operations.isPending(operation)) {
            suspend(operation);
        }
    }

    private void suspend(Operation operation) {
        awaited = operation;
        back.release();
        turn.acquireUninterruptibly();
    }
}
