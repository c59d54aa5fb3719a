package org.batonmpi.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.Lmt;
import org.batonmpi.spi.netmod.NetModInfo;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The netmod contract on one chosen provider, which is skipped where its library is absent. */
public abstract class ProviderContract extends NetModContract {
    private final Settings settings;
    private final String expected;

    /**
     * Chooses the provider, on loopback. The process's own settings may name another library.
     *
     * @param expected a pattern for what connections say that they run on
     */
    protected ProviderContract(Setting choice, String provider, String expected) {
        settings = Settings.ofProcess().with(Setting.INTERFACE, "lo").with(choice, provider);
        this.expected = expected;
    }

    @Override
    protected final Settings settings() {
        return settings;
    }

    @BeforeEach
    final void requireLibrary() {
        NetModInfo info = netMod().describe(settings);
        String notes = info.notes().toString();
        Installed.require(info.available() || !(notes.contains("not found") || notes.contains("but need")), notes);
    }

    @Test
    void runsOnTheChosenProvider() throws IOException {
        End end = rig().pair().a();
        String provider = end.rank().locked(end.connection()::provider);
        assertTrue(provider.matches(expected), provider);
    }

    /** Tells whether the library may have to close the endpoint that all peers share, to stop one transfer. */
    protected boolean fencesByReset() {
        return false;
    }

    @Test
    @Override
    @SuppressWarnings("JUnitMethodInvoked")
    void touchesNoBufferAfterClose() throws IOException {
        if (!fencesByReset()) {
            super.touchesNoBufferAfterClose();
            return;
        }
        Rig.Pair pair = rig().pair();
        assumeTrue(pair.a().connection().lmt() != null, "the netmod offers no LMT");
        Rank receiver = pair.b().rank();
        Rig.Pair other = rig().start(rig().connect(pair.a().rank(), receiver));
        long bytes = 64 << 20;
        MemorySegment source = Arena.ofAuto().allocate(bytes).fill((byte) 1);
        MemorySegment target = Arena.ofAuto().allocate(bytes);
        Lmt in = Objects.requireNonNull(pair.b().connection().lmt());
        Lmt out = Objects.requireNonNull(pair.a().connection().lmt());
        out.send(1, in.receive(1, new Data(target, true, null), 0, bytes), new Data(source, true, null), 0, bytes);
        rig().pollUntil("the payload begins to arrive", () -> target.get(ValueLayout.JAVA_BYTE, 0) == 1);
        pair.b().close();
        target.fill((byte) 0);
        rig().pollUntil("the sender hears of the close", pair.a()::isBroken);
        if (Objects.equals(1L, receiver.counters().get("resets"))) {
            rig().pollUntil("the other connection hears of the reset", other.b()::isBroken);
            rig().exchange(rig().start(rig().connect(pair.a().rank(), receiver)), 1);
        } else {
            rig().exchange(other, 1);
        }
        rig().pollAWhile();
        assertEquals(-1, target.mismatch(source.fill((byte) 0)));
    }
}
