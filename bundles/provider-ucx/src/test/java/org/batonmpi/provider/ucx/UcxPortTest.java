package org.batonmpi.provider.ucx;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import org.batonmpi.provider.fabric.Medium;
import org.batonmpi.provider.fabric.Status;
import org.batonmpi.provider.fabric.port.Port;
import org.batonmpi.provider.fabric.port.Work;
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
        Port busy = open();
        Port flooder = open();
        Port leaver = open();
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
        leaver.close();

        while (messages < sent) {
            busy.progress();
            flooder.progress();
        }
        assertEquals(sent, messages);
        flooder.close();
        busy.close();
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
