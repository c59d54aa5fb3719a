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
import org.batonmpi.fabric.port.Port;
import org.batonmpi.fabric.port.Work;
import org.batonmpi.provider.fabric.Medium;
import org.batonmpi.provider.fabric.Status;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.Settings;
import org.batonmpi.testkit.Installed;
import org.junit.jupiter.api.Test;

class UcxPortTest implements Port.Events {
    private static final int BYTES = 32;

    private final MemorySegment buffer = Arena.ofAuto().allocate(BYTES);
    private int messages;

    @Test
    void closesWhileItsHandshakeWaitsForRoomAtThePeer() throws Exception {
        List<Port> ports = new ArrayList<>(List.of(open(), open(), open()));
        ports.sort(Comparator.comparing(Port::address, Arrays::compare));
        Port busy = ports.get(0);
        Port flooder = ports.get(1);
        Port leaver = ports.get(2);
        long toBusy = flooder.connect(busy.address());
        flooder.confirm(toBusy);
        int sent = 1;
        while (flooder.send(toBusy, work(), BYTES) == Port.Outcome.DONE) {
            assertTrue(++sent < 100_000, "the peer's queue never filled");
        }
        long leaverToBusy = leaver.connect(busy.address());
        busy.send(busy.connect(leaver.address()), work(), BYTES);
        for (int round = 0; round < 1000; round++) {
            leaver.progress();
        }
        assertEquals(Port.Outcome.PENDING, leaver.send(leaverToBusy, work(), BYTES));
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
        Port one = open();
        Port other = open();
        one.send(one.connect(other.address()), work(), BYTES);
        other.send(other.connect(one.address()), work(), BYTES);
        one.close();
        other.progress();
        other.close();
        assertEquals(descriptors, new File("/proc/self/fd").list().length);
    }

    private Port open() throws IOException {
        UcxLibrary library = null;
        try {
            library = new UcxLibrary(Settings.ofProcess().text(Setting.UCX_LIBRARY));
        } catch (IOException e) {
            Installed.require(false, e.getMessage());
        }
        return new UcxPort(library, Medium.SHARED_MEMORY, null, this);
    }

    private Work work() throws ReflectiveOperationException {
        Constructor<Work> constructor = Work.class.getDeclaredConstructor();
        constructor.setAccessible(true);
        Work work = constructor.newInstance();
        Field field = Work.class.getDeclaredField("buffer");
        field.setAccessible(true);
        field.set(work, buffer);
        return work;
    }

    @Override
    public void onMessage(MemorySegment memory, long offset, int bytes) {
        messages++;
    }

    @Override
    public void onCompletion(Work work, Status status, long bytes) {}

    @Override
    public void onPeerError(long peer, String reason) {}
}
