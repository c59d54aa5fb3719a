package org.batonmpi.core.device;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.batonmpi.core.path.Transport;
import org.batonmpi.core.route.ConnectAttempt;
import org.batonmpi.core.route.Router;
import org.batonmpi.core.wire.Envelope;
import org.batonmpi.core.wire.Packet;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Operations;
import org.batonmpi.spi.device.Peer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A peer that sends nearly right packets can get itself given up, and do no other harm. */
class PacketFuzzTest {
    private static final int SEEDS = 5000;
    private static final int GUARD_BYTES = 64;
    private static final long ALLOCATION_LIMIT_BYTES = 16 << 20;
    private static final long[] EDGES = {-1, 1 << 17, 1 << 30, Integer.MAX_VALUE, Long.MAX_VALUE, Long.MIN_VALUE};
    private static final Data ZEROS = Data.of(MemorySegment.ofArray(new byte[200_000]));

    private final Map<String, Integer> endings = new TreeMap<>();

    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void everyOperationEndsWithinItsBufferAndLittleIsAllocated() {
        ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        for (int seed = 0; seed < SEEDS; seed++) {
            long before = thread.getCurrentThreadAllocatedBytes();
            try {
                new Run(seed).run();
                assertTrue(thread.getCurrentThreadAllocatedBytes() - before < ALLOCATION_LIMIT_BYTES, "allocation");
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("seed " + seed, e);
            }
        }
        assertTrue(endings.keySet().containsAll(List.of("success", "TRUNCATED", "OTHER", "CLOSED")), endings::toString);
    }

    private final class Run {
        private final SplittableRandom random;
        private final Nowhere nowhere = new Nowhere();
        private final Engine engine = new Engine(Nowhere.SELF, Settings.defaults(), nowhere, false);
        private final Device device = new BareDevice(engine);
        private final Peer peer = engine.peer(Nowhere.PEER);
        private final List<Operation> operations = new ArrayList<>();
        private final List<byte[]> buffers = new ArrayList<>();

        Run(int seed) {
            random = new SplittableRandom(seed);
        }

        void run() {
            Transport transport = new Transport(nowhere.name(), 1, 1, engine.progress());
            engine.add(transport);
            engine.admit(Nowhere.PEER, new ConnectAttempt.Request(ConnectAttempt.Intent.CONTACT, 0, Router.AUTO))
                    .connected(transport, nowhere, nowhere, true);
            if (random.nextInt(10) != 0) {
                feed(Packet.COMMIT, 0, 1, new long[0], 0);
                feed(Packet.READY, 0, 0, new long[0], 0);
            }
            for (int step = 0; step < 40; step++) {
                switch (random.nextInt(8)) {
                    case 0, 1 -> receive();
                    case 2 -> send();
                    case 3, 4 -> feedMessage();
                    case 5 -> {
                        nowhere.nowNs += random.nextLong(200_000_000);
                        engine.maintain();
                    }
                    default -> feedAnything();
                }
            }
            assertFalse(engine.progress().gate().hasFailed(), "the peer made the engine fail");
            engine.terminate();
            for (Operation operation : operations) {
                assertTrue(Operations.isDone(operation), "an operation never ended");
                DeviceException failure = Operations.failure(operation);
                endings.merge(failure == null ? "success" : failure.kind().name(), 1, Integer::sum);
            }
            for (byte[] buffer : buffers) {
                assertArrayEquals(new byte[GUARD_BYTES], Arrays.copyOf(buffer, GUARD_BYTES));
                assertArrayEquals(
                        new byte[GUARD_BYTES], Arrays.copyOfRange(buffer, buffer.length - GUARD_BYTES, buffer.length));
            }
        }

        private Operation newOperation() {
            operations.add(new Operation());
            return operations.getLast();
        }

        private void receive() {
            int capacity = random.nextInt(48);
            buffers.add(new byte[capacity + 2 * GUARD_BYTES]);
            Data data = Data.of(MemorySegment.ofArray(buffers.getLast()));
            device.startReceive(newOperation(), peer, 0, 0, random.nextInt(-1, 2), data, GUARD_BYTES, capacity);
        }

        private void send() {
            int length = random.nextBoolean() ? 8 : 200_000;
            device.startSend(
                    newOperation(), peer, 0, 1, 0, Device.NO_SIGNATURE, ZEROS, 0, length, random.nextBoolean());
        }

        /** Starts a message that is right so far, for the other packets to refer to. */
        private void feedMessage() {
            long envelope = Envelope.of(0, random.nextInt(2));
            int length = random.nextInt(40);
            if (random.nextBoolean()) {
                long[] words = {random.nextBoolean() ? length : Long.MAX_VALUE, word(), word(), word()};
                feed(Packet.RTS, words[0] == length ? random.nextInt(16) : 0, envelope, words, 32);
            } else {
                int type = random.nextBoolean() ? Packet.EAGER : Packet.SYNC;
                feed(type, length, envelope, random.longs(5).toArray(), length);
            }
        }

        private void feedAnything() {
            int[] likely = {Packet.ACK, Packet.CANCEL, Packet.STATUS, Packet.CTS, Packet.DATA};
            int type = random.nextInt(3) == 0 ? random.nextInt(32) : likely[random.nextInt(likely.length)];
            long[] words = {word(), word(), word(), word(), word(), word()};
            feed(type, (int) word(), word(), words, random.nextBoolean() ? 40 : random.nextInt(49));
        }

        private long word() {
            return switch (random.nextInt(12)) {
                case 0 -> random.nextLong();
                case 1 -> EDGES[random.nextInt(EDGES.length)];
                default -> random.nextInt(4);
            };
        }

        private void feed(int type, int argument, long envelope, long[] words, int length) {
            long header = Packet.header(type, argument);
            engine.progress()
                    .exclusively(
                            () -> nowhere.receiver.onPacket(header, envelope, MemorySegment.ofArray(words), 0, length));
            engine.step();
        }
    }
}
