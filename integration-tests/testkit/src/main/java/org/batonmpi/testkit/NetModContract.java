package org.batonmpi.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.Lmt;
import org.batonmpi.spi.netmod.Retention;
import org.batonmpi.testkit.Rig.Pair;
import org.junit.jupiter.api.Test;

/**
 * What every netmod must do. Extend it in a JUnit 5 test class and implement {@code netMod()}; override {@code
 * settings()} to choose a provider. The suite opens real endpoints in this JVM and calls them as the core does. A test
 * is skipped only for a capability that the netmod does not offer.
 */
public abstract class NetModContract extends OffloadContract {
    private static final int MARGIN = 72;

    /** For subclasses. */
    protected NetModContract() {}

    @Test
    void givesBackWhatThePeerHasNotTaken() throws IOException {
        Pair pair = rig().pair();
        Retention retention = pair.a().connection().retention();
        assumeTrue(retention != null, "the netmod offers no retention");
        List<Packet> sent = mixed(5, 2500, pair.a().maxPayload());
        sent.forEach(packet -> rig().send(pair.a(), packet, true));
        sent.addAll(fill(pair.a(), 1000));
        pair.b().wantMore(false);
        pair.b().rank().poll();
        pair.b().close();
        rig().pollUntil("the sender hears of the close", pair.a()::isBroken);
        List<Packet> recovered = new ArrayList<>();
        pair.a()
                .rank()
                .host()
                .exclusively(() -> Objects.requireNonNull(retention)
                        .recover((header, envelope, payload, offset, length) ->
                                recovered.add(Packet.copyOf(header, envelope, payload, offset, length))));
        int missing = sent.size() - pair.b().packets().size();
        assertTrue(missing > 0 && recovered.size() >= missing, recovered.size() + " recovered of " + missing);
        assertEquals(sent.subList(sent.size() - recovered.size(), sent.size()), recovered);
    }

    @Test
    void offersLmtOnBothSidesOrNeither() throws IOException {
        Pair pair = rig().pair();
        assertEquals(pair.a().connection().lmt() == null, pair.b().connection().lmt() == null);
    }

    @Test
    void movesLargePayloadsAndTouchesNothingElse() throws IOException {
        Pair pair = pairWithLmt();
        long threshold = lmt(pair.a()).thresholdBytes();
        assertTrue(threshold > 0);
        int kinds = lmt(pair.a()).needsNativeMemory() ? 1 : 4;
        long id = 0;
        for (long length : new long[] {threshold, threshold + 1, threshold + 300_001, threshold + (5 << 20) + 3}) {
            for (int kind = 0; kind < kinds; kind++) {
                LmtTransfer move = new LmtTransfer(pair.a(), pair.b(), id++, length, (kind & 1) != 0, (kind & 2) != 0);
                move.send(move.receive());
                rig().exchange(pair, id);
                move.finish();
            }
        }
    }

    @Test
    void movesManyPayloadsBothWaysInAnyOrder() throws IOException {
        Pair pair = pairWithLmt();
        boolean heap = !lmt(pair.a()).needsNativeMemory();
        SplittableRandom random = new SplittableRandom(6);
        List<LmtTransfer> moves = new ArrayList<>();
        for (int i = 0; i < 24; i++) {
            // The two directions use the same ids.
            long id = (i / 2) * 0x0100_0001L + 1;
            long length = lmt(pair.a()).thresholdBytes() + random.nextInt(200_000);
            End from = i % 2 == 0 ? pair.a() : pair.b();
            End to = i % 2 == 0 ? pair.b() : pair.a();
            moves.add(
                    new LmtTransfer(from, to, id, length, heap && random.nextBoolean(), heap && random.nextBoolean()));
        }
        List<Long> cookies = moves.stream().map(LmtTransfer::receive).toList();
        List<Packet> sent = mixed(7, moves.size(), 1024);
        for (int i = 0; i < moves.size(); i++) {
            int next = i * 7 % moves.size();
            moves.get(next).send(cookies.get(next));
            rig().send(pair.a(), sent.get(i), false);
        }
        rig().expect(pair.b(), sent);
        moves.forEach(LmtTransfer::finish);
    }

    @Test
    void touchesNoBufferAfterClose() throws IOException {
        Pair pair = pairWithLmt();
        Pair other = rig().start(rig().connect(pair.a().rank(), pair.b().rank()));
        LmtTransfer move =
                new LmtTransfer(pair.a(), pair.b(), 1, lmt(pair.a()).thresholdBytes() + (16 << 20), false, false);
        move.send(move.receive());
        rig().poll();
        pair.b().close();
        move.target.fill((byte) 0);
        rig().pollUntil("the sender hears of the close", pair.a()::isBroken);
        rig().pollAWhile();
        rig().exchange(other, 1);
        assertEquals(-1, move.target.mismatch(Arena.ofAuto().allocate(move.target.byteSize())));
    }

    private Pair pairWithLmt() throws IOException {
        Pair pair = rig().pair();
        assumeTrue(pair.a().connection().lmt() != null, "the netmod offers no LMT");
        return pair;
    }

    private static Lmt lmt(End end) {
        return Objects.requireNonNull(end.connection().lmt());
    }

    /** One large transfer, with the core's part of the protocol. */
    private final class LmtTransfer {
        final MemorySegment target;

        private final End from;
        private final End to;
        private final long id;
        private final long length;
        private final MemorySegment source;

        LmtTransfer(End from, End to, long id, long length, boolean fromHeap, boolean toHeap) {
            this.from = from;
            this.to = to;
            this.id = id;
            this.length = length;
            int bytes = Math.toIntExact(length + 2 * MARGIN);
            source = allocate(bytes, fromHeap)
                    .copyFrom(MemorySegment.ofArray(
                            Packet.numbered(id ^ length, bytes).payload()));
            target = allocate(bytes, toHeap);
        }

        long receive() {
            Data data = new Data(target, target.isNative(), null);
            return to.rank().locked(() -> lmt(to).receive(id, data, MARGIN, length));
        }

        void send(long cookie) {
            Data data = new Data(source, source.isNative(), null);
            long answer = from.rank().locked(() -> lmt(from).send(id, cookie, data, MARGIN - 1, length));
            if (answer != Lmt.NO_COOKIE) {
                to.rank().host().exclusively(() -> lmt(to).fetch(id, answer));
            }
        }

        void finish() {
            rig().pollUntil("payload " + id + " arrives", () -> to.payloads().contains(id) || to.isBroken());
            assertEquals(1, Collections.frequency(to.payloads(), id), "calls of onPayload");
            MemorySegment expected = allocate((int) target.byteSize(), true);
            MemorySegment.copy(source, MARGIN - 1, expected, MARGIN, length);
            assertEquals(-1, expected.mismatch(target), "the first wrong byte, counting a margin of " + MARGIN);
            from.rank().host().exclusively(() -> lmt(from).release(id));
        }

        private static MemorySegment allocate(int bytes, boolean heap) {
            return heap
                    ? MemorySegment.ofArray(new byte[bytes])
                    : Arena.ofAuto().allocate(bytes, 8);
        }
    }
}
