package org.batonmpi.link.control;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.batonmpi.spi.Line;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The handshake and the dialler, against listeners of this test on the loopback interface. */
@Timeout(120)
class HandshakeTest {
    private static final String SERVICE = "service";
    private static final byte[] SECRET = {1, 2, 3, 4};
    private static final int GREETING_BYTES = 24;
    private static final int CALL_BYTES = 80;
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final ExecutorService otherSide = Executors.newSingleThreadExecutor();
    private ServerSocketChannel server;

    @BeforeEach
    void listen() throws IOException {
        server = ServerSocketChannel.open(StandardProtocolFamily.INET)
                .bind(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
        otherSide.shutdownNow();
    }

    private Line dial(String service, byte[] secret, String... addresses) throws IOException {
        ControlAddress address = new ControlAddress("host", server.socket().getLocalPort(), List.of(addresses));
        return Dialler.dial(address, service, secret, PATIENCE);
    }

    private Future<String> answerOnce() {
        return otherSide.submit(() -> {
            try (SocketLine line = new SocketLine(server.accept())) {
                return Handshake.answer(line, key -> key.equals(Handshake.serviceKey(SERVICE)) ? SECRET : null);
            }
        });
    }

    private static void assertRefused(Future<String> answer) {
        assertTrue(assertThrows(ExecutionException.class, answer::get).getCause() instanceof IOException);
    }

    private static byte[] bytes(SplittableRandom random, int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }

    @Test
    void theHmacIsTheJdks() throws GeneralSecurityException {
        SplittableRandom random = new SplittableRandom(1);
        Mac mac = Mac.getInstance("HmacSHA256");
        for (int keyBytes = 1; keyBytes < 200; keyBytes++) {
            byte[] key = bytes(random, keyBytes);
            byte[] message = bytes(random, random.nextInt(300));
            mac.init(new SecretKeySpec(key, "HmacSHA256"));
            assertArrayEquals(mac.doFinal(message), Handshake.hmac(key, message), "a key of " + keyBytes + " bytes");
        }
    }

    @Test
    void onlyTheRightServiceAndSecretGetThrough() throws Exception {
        Future<String> answer = answerOnce();
        dial(SERVICE, SECRET, "127.0.0.1").close();
        assertEquals(Handshake.serviceKey(SERVICE), answer.get());
        answer = answerOnce();
        assertThrows(Dialler.GoneException.class, () -> dial(SERVICE, new byte[] {9}, "127.0.0.1"));
        assertRefused(answer);
        answer = answerOnce();
        assertThrows(Dialler.GoneException.class, () -> dial("another", SECRET, "127.0.0.1"));
        assertRefused(answer);
    }

    @Test
    void theListenerRefusesRubbishAndRecordedCalls() throws Exception {
        Future<byte[]> recorded = otherSide.submit(() -> {
            try (SocketLine line = new SocketLine(server.accept())) {
                line.write(Arrays.copyOf("BATON/1\n".getBytes(StandardCharsets.US_ASCII), GREETING_BYTES));
                return line.read(CALL_BYTES);
            }
        });
        assertThrows(IOException.class, () -> dial(SERVICE, SECRET, "127.0.0.1"));
        for (int seed = 0; seed < 200; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            byte[] call = bytes(random, seed % 2 == 0 ? CALL_BYTES : random.nextInt(2 * CALL_BYTES));
            System.arraycopy(recorded.get(), 0, call, 0, Math.min(call.length, CALL_BYTES - seed % 81));
            Future<String> answer = answerOnce();
            try (SocketChannel channel = SocketChannel.open(server.getLocalAddress())) {
                channel.write(ByteBuffer.wrap(call));
                if (call.length < CALL_BYTES) {
                    channel.shutdownOutput();
                }
                assertRefused(answer);
            }
        }
    }

    @Test
    void theCallerRefusesAListenerThatDoesNotKnowTheSecret() throws Exception {
        byte[] magic = "BATON/1\n".getBytes(StandardCharsets.US_ASCII);
        for (int seed = 0; seed < 200; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            byte[] reply = bytes(random, random.nextInt(100));
            System.arraycopy(magic, 0, reply, 0, seed % 4 == 0 ? 0 : Math.min(magic.length, reply.length));
            Future<SocketChannel> impostor = otherSide.submit(() -> {
                SocketChannel channel = server.accept();
                channel.write(ByteBuffer.wrap(reply));
                return channel.shutdownOutput();
            });
            assertThrows(IOException.class, () -> dial(SERVICE, SECRET, "127.0.0.1"), "seed " + seed);
            impostor.get().close();
        }
    }

    @Test
    void aFrameOverTheLimitIsRefusedUnread() throws IOException {
        for (int length : new int[] {-1, Line.MAX_FRAME_BYTES + 1, Integer.MAX_VALUE}) {
            try (SocketLine sender = new SocketLine(SocketChannel.open(server.getLocalAddress()));
                    SocketLine receiver = new SocketLine(server.accept())) {
                sender.write(ByteBuffer.allocate(Integer.BYTES).putInt(length).array());
                assertTrue(assertThrows(IOException.class, receiver::receive)
                        .getMessage()
                        .contains("over the limit"));
            }
        }
    }

    @Test
    void aSilentAddressIsPassedOverAndIsNoSignOfDeath() throws Exception {
        // A listener whose queue is full drops further calls, as a dead network does.
        InetSocketAddress silent = new InetSocketAddress(
                InetAddress.ofLiteral("127.0.0.2"), server.socket().getLocalPort());
        try (ServerSocketChannel _ =
                        ServerSocketChannel.open(StandardProtocolFamily.INET).bind(silent, 1);
                SocketChannel _ = SocketChannel.open(silent);
                SocketChannel _ = SocketChannel.open(silent)) {
            Future<String> answer = answerOnce();
            dial(SERVICE, SECRET, "nonsense", "127.0.0.2", "127.0.0.1").close();
            assertEquals(Handshake.serviceKey(SERVICE), answer.get());
            IOException failure = assertThrows(IOException.class, () -> dial(SERVICE, SECRET, "127.0.0.2", "nonsense"));
            assertFalse(failure instanceof Dialler.GoneException);
            assertTrue(failure.getMessage().matches("tried nonsense .*; 127.0.0.2 .*timed out"), failure::toString);
        }
    }
}
