package org.batonmpi.core.control;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.EOFException;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReference;
import org.batonmpi.core.device.Engine;
import org.batonmpi.core.device.Nowhere;
import org.batonmpi.link.control.ControlAddress;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.EndpointHost;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Damaged frames from a peer that knows the secret end a negotiation, and leave the engine able to begin another. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class NegotiationFuzzTest {
    private static final byte[] SECRET = {1, 2, 3};
    private static final int[] EDGES = {-1, 0, 1, 255, 256, 1 << 30, Integer.MAX_VALUE, Integer.MIN_VALUE};

    private final AddressBook addressBook = new AddressBook(null, Nowhere.SELF, 2, 0);
    private Nowhere nowhere;
    private Engine engine;

    private Negotiation newRank() {
        nowhere = new Nowhere();
        engine = new Engine(Nowhere.SELF, Settings.defaults(), nowhere, false);
        EndpointHost host = (EndpointHost) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {EndpointHost.class}, (_, _, _) -> Settings.defaults());
        EndpointSlot slot = new EndpointSlot(nowhere, host, engine.progress());
        engine.add(slot.transport);
        return new Negotiation(
                engine, Nowhere.SELF, "host", addressBook, Map.of(slot.transport, slot), (subject, text) -> {});
    }

    private static byte[] damage(byte[] frame, SplittableRandom random) {
        byte[] damaged = frame.clone();
        switch (random.nextInt(3)) {
            case 0 -> damaged[random.nextInt(frame.length)] ^= (byte) (1 << random.nextInt(8));
            case 1 ->
                ByteBuffer.wrap(damaged).putInt(random.nextInt(frame.length - 3), EDGES[random.nextInt(EDGES.length)]);
            default -> damaged = Arrays.copyOf(frame, random.nextInt(frame.length + 8));
        }
        return damaged;
    }

    @Test
    void theAnswererSurvivesDamagedGreetings() {
        ControlFrame greeting =
                new ControlFrame().add(Negotiation.VERSION).add(Nowhere.PEER).add("host");
        byte[] hello = greeting.add(0)
                .add(0)
                .add("auto")
                .add(2)
                .add("other")
                .add("nowhere")
                .toBytes();
        int connected = 0;
        for (int seed = 0; seed < 5000; seed++) {
            Negotiation negotiation = newRank();
            Script damaged = new Script(damage(hello, new SplittableRandom(seed)), new byte[0]);
            negotiation.answer(damaged);
            assertTrue(damaged.closed, "seed " + seed);
            connected += nowhere.receiver == null ? 0 : 1;
            nowhere.receiver = null;
            negotiation.answer(new Script(hello, new byte[0]));
            assertNotNull(nowhere.receiver, "seed " + seed);
        }
        assertTrue(connected > 0 && connected < 2500, connected + " damaged greetings were taken");
    }

    @Test
    void theCallerSurvivesDamagedAnswers() throws IOException {
        byte[] chosen = new ControlFrame()
                .add(0)
                .add("nowhere")
                .add("")
                .add(new byte[8])
                .toBytes();
        AtomicReference<byte[]> answer = new AtomicReference<>();
        Workers workers = new Workers("fuzzed-listener", Integer.MAX_VALUE);
        Listener listener = new Listener(InetAddress.getLoopbackAddress(), workers);
        try {
            listener.serve(Negotiation.service(Nowhere.PEER), SECRET, line -> reply(line, answer.get()));
            listener.start();
            String loopback = InetAddress.getLoopbackAddress().getHostAddress();
            ControlAddress address = new ControlAddress("host", listener.port(), List.of(loopback));
            addressBook.learn(new ControlFrame()
                    .add(Nowhere.PEER)
                    .add(address.toString())
                    .add(SECRET)
                    .toBytes());
            int connected = 0;
            for (int seed = 0; seed < 300; seed++) {
                answer.set(damage(chosen, new SplittableRandom(seed)));
                Negotiation negotiation = newRank();
                engine.connect(engine.peer(Nowhere.PEER));
                negotiation.dial(nowhere.dialled.remove());
                if (nowhere.receiver != null) {
                    connected++;
                } else {
                    nowhere.nowNs += 1_000_000_000;
                    engine.maintain();
                    engine.step();
                    assertEquals(1, nowhere.dialled.size(), "calls after seed " + seed);
                }
            }
            assertTrue(connected > 0 && connected < 200, connected + " damaged answers were taken");
        } finally {
            listener.close();
            workers.stop();
        }
    }

    private static void reply(Line line, byte[] answer) {
        try (line) {
            line.receive();
            line.send(answer);
            line.receive();
        } catch (IOException hungUp) {
            // That is how a caller turns an answer down.
        }
    }

    /** A line on which the other side has already said everything. */
    private static final class Script implements Line {
        private final Queue<byte[]> frames;
        boolean closed;

        Script(byte[]... frames) {
            this.frames = new ArrayDeque<>(List.of(frames));
        }

        @Override
        public void send(byte[] frame) {}

        @Override
        public byte[] receive() throws IOException {
            if (frames.isEmpty()) {
                throw new EOFException();
            }
            return frames.remove();
        }

        @Override
        public void timeout(Duration limit) {}

        @Override
        public SocketChannel detach() {
            throw new UnsupportedOperationException();
        }

        @Override
        public void close() {
            closed = true;
        }
    }
}
