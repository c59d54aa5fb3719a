package org.batonmpi.provider.ucx;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.batonmpi.fabric.port.NativePort;
import org.batonmpi.fabric.port.PortOptions;
import org.batonmpi.fabric.port.WorkRequest;
import org.batonmpi.provider.fabric.CompletionStatus;
import org.batonmpi.provider.fabric.Medium;
import org.batonmpi.spi.Settings;
import org.batonmpi.testkit.Installed;
import org.batonmpi.testkit.Rig;
import org.junit.jupiter.api.Test;

class UcxPortTest implements NativePort.PortCallbacks {
    private static final int BYTES = 32;

    private final MemorySegment buffer = Arena.ofAuto().allocate(BYTES);
    private final List<Throwable> upcallFailures = new ArrayList<>();
    private Runnable beforeMessage = () -> {};
    private int messages;

    @Test
    void survivesAndReportsAnErrorInsideAnUpcall() throws Exception {
        NativePort sender = open();
        NativePort receiver = open();
        long peer = sender.connect(receiver.address());
        sender.confirm(peer);
        List<Runnable> faults =
                List.of(() -> overflow(0), () -> new ArrayList<>(List.of(1)).ensureCapacity(Integer.MAX_VALUE));
        for (int i = 0; i < faults.size(); i++) {
            beforeMessage = faults.get(i);
            sender.send(peer, workRequest(), BYTES);
            long startNs = System.nanoTime();
            while (upcallFailures.size() == i) {
                assertTrue(System.nanoTime() - startNs < Rig.PATIENCE.toNanos(), "no failure was reported");
                sender.progress();
                receiver.progress();
            }
        }
        assertEquals(
                List.of(StackOverflowError.class, OutOfMemoryError.class),
                upcallFailures.stream().map(Throwable::getClass).toList());
        sender.close();
        receiver.close();
    }

    private static int overflow(int depth) {
        return depth < 0 ? 0 : overflow(depth + 1) + 1;
    }

    @Test
    void closesWhileItsHandshakeWaitsForRoomAtThePeer() throws Exception {
        List<NativePort> ports = new ArrayList<>(List.of(open(), open(), open()));
        ports.sort(Comparator.comparing(NativePort::address, Arrays::compare));
        NativePort busy = ports.get(0);
        NativePort flooder = ports.get(1);
        NativePort leaver = ports.get(2);
        long toBusy = flooder.connect(busy.address());
        flooder.confirm(toBusy);
        int sent = 1;
        while (flooder.send(toBusy, workRequest(), BYTES) == NativePort.PostResult.DONE) {
            assertTrue(++sent < 100_000, "the peer's queue never filled");
        }
        long leaverToBusy = leaver.connect(busy.address());
        busy.send(busy.connect(leaver.address()), workRequest(), BYTES);
        for (int round = 0; round < 1000; round++) {
            leaver.progress();
        }
        assertEquals(NativePort.PostResult.PENDING, leaver.send(leaverToBusy, workRequest(), BYTES));
        int descriptors = new File("/proc/self/fd").list().length;
        leaver.close();
        if (!leaver.description().startsWith("UCX 1.13")) {
            assertTrue(new File("/proc/self/fd").list().length < descriptors, "the worker is released");
        }

        while (messages < sent) {
            busy.progress();
            flooder.progress();
        }
        assertEquals(sent, messages);
        flooder.close();
        busy.close();
    }

    @Test
    void releasesAWorkerWhosePeerLeftWithoutAWord() throws Exception {
        open().close();
        int descriptors = new File("/proc/self/fd").list().length;
        NativePort one = open();
        NativePort other = open();
        one.send(one.connect(other.address()), workRequest(), BYTES);
        other.send(other.connect(one.address()), workRequest(), BYTES);
        one.close();
        other.progress();
        other.close();
        assertEquals(descriptors, new File("/proc/self/fd").list().length);
    }

    private NativePort open() throws IOException {
        UcxLibrary library = null;
        try {
            library = new UcxLibrary(Settings.ofProcess().text(UcxSettings.LIBRARY));
        } catch (IOException e) {
            Installed.require(false, e.getMessage());
        }
        return new UcxPort(library, PortOptions.alone(Settings.defaults(), Medium.SHARED_MEMORY), this);
    }

    private WorkRequest workRequest() throws ReflectiveOperationException {
        Constructor<WorkRequest> constructor = WorkRequest.class.getDeclaredConstructor();
        constructor.setAccessible(true);
        WorkRequest workRequest = constructor.newInstance();
        Field field = WorkRequest.class.getDeclaredField("buffer");
        field.setAccessible(true);
        field.set(workRequest, buffer);
        return workRequest;
    }

    @Override
    public void onMessage(MemorySegment memory, long offset, int bytes) {
        beforeMessage.run();
        messages++;
    }

    @Override
    public void onCompletion(WorkRequest workRequest, CompletionStatus status, long bytes) {}

    @Override
    public void onPeerError(long peer, String reason) {}

    @Override
    public void onUpcallFailure(Throwable cause) {
        upcallFailures.add(cause);
    }
}
