package org.batonmpi.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Future;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.Lmt;
import org.batonmpi.spi.netmod.NetModInfo;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The netmod contract on one chosen provider, which is skipped where its library is absent. */
public abstract class ProviderContract extends NetModContract {
    private static final int PAYLOAD_BYTES = 1 << 20;

    private final Settings settings;
    private final String expected;

    /**
     * Chooses the provider, on loopback. The process's own settings may name another library.
     *
     * @param choice the key of the setting that chooses it
     * @param expected a pattern for what connections say that they run on
     */
    protected ProviderContract(String choice, String provider, String expected) {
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

    /** UCX pairs the endpoints between two workers in order of creation, which differs when calls cross. */
    @Test
    void survivesCallsThatCrossWhileAThirdRankStaysConnected() throws IOException {
        Rig.Pair steady = rig().pair();
        Rank a = steady.a().rank();
        Rank b = rig().open(true);
        Rig.Pair alsoSteady = rig().start(rig().connect(b, steady.b().rank()));
        for (int round = 0; round < 12; round++) {
            Rig.Lines one = Rig.lines();
            Rig.Lines other = Rig.lines();
            List<Future<End>> ends = List.of(
                    Rig.inBackground(() -> Rig.connect(a, b.asRemote(true), one.a())),
                    Rig.inBackground(() -> Rig.connect(b, a.asRemote(true), other.a())),
                    Rig.inBackground(() -> Rig.connect(a, b.asRemote(false), other.b())),
                    Rig.inBackground(() -> Rig.connect(b, a.asRemote(false), one.b())));
            rig().pollUntil("both calls connect", () -> ends.stream().allMatch(Future::isDone));
            Rig.Pair loser = rig().start(new Rig.Pair(Rig.join(ends.get(0)), Rig.join(ends.get(3))));
            Rig.Pair winner = rig().start(new Rig.Pair(Rig.join(ends.get(1)), Rig.join(ends.get(2))));
            loser.a().close();
            loser.b().close();
            rig().exchange(winner, round);
            movePayloadIfOffered(winner);
            winner.a().close();
            winner.b().close();
        }
        rig().exchange(steady, 1);
        rig().exchange(alsoSteady, 1);
    }

    private void movePayloadIfOffered(Rig.Pair pair) {
        Lmt in = pair.b().connection().lmt();
        Lmt out = pair.a().connection().lmt();
        if (in != null && out != null) {
            MemorySegment source = Arena.ofAuto().allocate(PAYLOAD_BYTES).fill((byte) 1);
            MemorySegment target = Arena.ofAuto().allocate(PAYLOAD_BYTES);
            long cookie = in.receive(1, new Data(target, true, null), 0, PAYLOAD_BYTES);
            out.send(1, cookie, new Data(source, true, null), 0, PAYLOAD_BYTES);
            rig().pollUntil("the payload arrives", () -> target.mismatch(source) < 0);
            rig().exchange(pair, 1);
        }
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
        Rig.Pair other = rig().start(rig().connect(rig().open(true), receiver));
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
