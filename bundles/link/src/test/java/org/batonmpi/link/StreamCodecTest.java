package org.batonmpi.link;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.batonmpi.link.control.SocketLine;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.netmod.Receiver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The TCP framing, with the stream cut at arbitrary bytes by a relay. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StreamCodecTest implements Receiver {
    private final List<SocketChannel> sockets = new ArrayList<>();
    private final List<byte[]> packets = new ArrayList<>();
    private final Set<Long> payloads = new HashSet<>();

    @AfterEach
    void closeSockets() {
        sockets.forEach(SocketLine::closeQuietly);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void survivesAnyCutOfTheStream(long seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        connect();
        connect();
        StreamWriter writer = new StreamWriter(sockets.get(0), Arena.ofAuto());
        StreamReader reader = new StreamReader(sockets.get(3), Arena.ofAuto());
        ByteBuffer relay = ByteBuffer.allocateDirect(300_000).flip();
        List<byte[]> sent = new ArrayList<>();
        List<MemorySegment[]> moves = new ArrayList<>();
        while (sent.size() < 500 || packets.size() < sent.size() || payloads.size() < moves.size()) {
            byte[] bytes = new byte[random.nextInt(random.nextInt(8) == 0 ? StreamFrame.MAX_PAYLOAD + 1 : 50)];
            random.nextBytes(bytes);
            Data data = Data.of(MemorySegment.ofArray(bytes));
            if (sent.size() < 500 && writer.tryAppend(sent.size(), -sent.size(), data, 0, bytes.length)) {
                sent.add(bytes);
                if (random.nextInt(20) == 0) {
                    byte[] large = new byte[1 + random.nextInt(600_000)];
                    random.nextBytes(large);
                    MemorySegment from = allocate(large.length, random).copyFrom(MemorySegment.ofArray(large));
                    MemorySegment to = allocate(large.length, random);
                    reader.transfers.add(moves.size(), Data.of(to), 0, large.length);
                    writer.transfers.add(moves.size(), Data.of(from), 0, large.length);
                    moves.add(new MemorySegment[] {from, to});
                }
            }
            writer.flush();
            if (!relay.hasRemaining()) {
                relay.clear().limit(1 + random.nextInt(random.nextBoolean() ? 30 : relay.capacity()));
                sockets.get(1).read(relay);
                relay.flip();
            }
            sockets.get(2).write(relay);
            if (reader.isInterrupted() || reader.read()) {
                reader.deliver(this);
            }
        }
        for (int i = 0; i < sent.size(); i++) {
            assertArrayEquals(sent.get(i), packets.get(i));
        }
        moves.forEach(move -> assertEquals(-1, move[0].mismatch(move[1])));
        assertTrue(writer.isEmpty());
    }

    @Test
    void refusesAFrameThatMakesNoSense() throws IOException {
        connect();
        StreamReader reader = new StreamReader(sockets.get(1), Arena.ofAuto());
        MemorySegment head = Arena.ofAuto().allocate(StreamFrame.HEAD_BYTES);
        StreamFrame.putHead(StreamFrame.heads(head), 0, StreamFrame.CHUNK, 100, 42, 0);
        sockets.get(0).write(head.asByteBuffer());
        IOException refusal = assertThrows(IOException.class, () -> {
            while (!reader.read() || reader.deliver(this) == 0) {
                Thread.yield();
            }
        });
        assertTrue(refusal.getMessage().contains("out of turn"), refusal::toString);
    }

    @Override
    public boolean onPacket(long header, long envelope, MemorySegment payload, long offset, int length) {
        assertEquals(List.of((long) packets.size(), (long) -packets.size(), 0L), List.of(header, envelope, offset % 8));
        packets.add(payload.asSlice(offset, length).toArray(ValueLayout.JAVA_BYTE));
        return length % 3 != 0;
    }

    @Override
    public void onPayload(long transfer) {
        assertTrue(payloads.add(transfer));
    }

    @Override
    public void onBroken(String reason) {
        throw new AssertionError(reason);
    }

    private static MemorySegment allocate(int bytes, SplittableRandom random) {
        return random.nextBoolean() ? Arena.ofAuto().allocate(bytes) : MemorySegment.ofArray(new byte[bytes]);
    }

    private void connect() throws IOException {
        try (ServerSocketChannel listener = ServerSocketChannel.open()) {
            listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            sockets.add(new SocketLine(SocketChannel.open(listener.getLocalAddress())).detach());
            sockets.add(new SocketLine(listener.accept()).detach());
        }
    }
}
