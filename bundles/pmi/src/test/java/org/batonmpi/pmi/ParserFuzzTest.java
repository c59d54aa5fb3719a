package org.batonmpi.pmi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.batonmpi.pmi.wire.PmiMessage;
import org.batonmpi.pmi.wire.PmiMessageReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Whatever a launcher sends, the client returns or throws an IOException. */
@Timeout(60)
class ParserFuzzTest {
    private static final long SEED = Long.getLong("test.seed", 20270101);
    private static final String CONVERSATION = """
            cmd=my_kvsname kvsname=kvs_1
            cmd=get_result rc=0 value=(vector,(0,2,2))
            cmd=appnum appnum=0
            cmd=get_result rc=0 msg=success value=cG9ydA
            cmd=put_result rc=0
            cmd=barrier_out
            cmd=get_result rc=0 value=zAQID
            cmd=lookup_result port=cG9ydA info=ok
            """;

    /** Plays back bytes in pieces of random sizes. */
    private record Playback(ByteArrayInputStream bytes, Random random) implements LauncherStream {
        @Override
        public int read(byte[] into) {
            return bytes.read(into, 0, 1 + random.nextInt(40));
        }

        @Override
        public void write(byte[] ignored) {}
    }

    @Test
    void survivesDamagedConversations() throws IOException {
        Random random = new Random(SEED);
        assertEquals("2 port [1, 2, 3] port", converse(CONVERSATION.getBytes(StandardCharsets.UTF_8), random));
        int refused = 0;
        for (int round = 0; round < 20_000; round++) {
            byte[] bytes = CONVERSATION.getBytes(StandardCharsets.UTF_8);
            for (int damage = random.nextInt(3); damage >= 0; damage--) {
                bytes[random.nextInt(bytes.length)] =
                        (byte) (random.nextBoolean() ? random.nextInt() : "\n =,()-09m".charAt(random.nextInt(10)));
            }
            try {
                converse(bytes, random);
            } catch (IOException expected) {
                refused++;
            }
        }
        assertTrue(refused > 10_000 && refused < 20_000, "seed " + SEED + " refused " + refused);
    }

    private static String converse(byte[] replies, Random random) throws IOException {
        LaunchEnvironment.remember("greeted", "yes");
        LaunchEnvironment environment =
                new LaunchEnvironment(Map.of("PMI_RANK", "1", "PMI_SIZE", "4", "PMI_SPAWNED", "1"));
        LauncherClient client =
                ClusterClient.join(new Playback(new ByteArrayInputStream(replies), random), environment);
        client.put("key", new byte[1]);
        client.barrier();
        return client.job().localSize() + " " + client.job().parentPort() + " " + Arrays.toString(client.get(0, "key"))
                + " " + client.spawner().lookup("name");
    }

    @Test
    void refusesAMessageThatNeverEnds() {
        for (String endless : List.of("x", "mcmd=spawn\n")) {
            byte[] piece = endless.getBytes(StandardCharsets.UTF_8);
            PmiMessageReader reader = new PmiMessageReader(into -> {
                System.arraycopy(piece, 0, into, 0, piece.length);
                return piece.length;
            });
            assertTrue(
                    assertThrows(IOException.class, reader::read).getMessage().contains("longer than"));
        }
    }

    @Test
    void anyTextSurvivesBothFormsOfMessage() throws IOException {
        Random random = new Random(SEED);
        for (int round = 0; round < 1000; round++) {
            String text = random.ints(random.nextInt(50), 0, 0x200)
                    .mapToObj(Character::toString)
                    .collect(Collectors.joining());
            PmiMessage sent = (random.nextBoolean() ? PmiMessage.of("a") : PmiMessage.block("a"))
                    .with("text", PmiMessage.encode(text));
            PmiMessage read = new PmiMessageReader(new Playback(new ByteArrayInputStream(sent.bytes()), random)).read();
            assertEquals("a", read.command());
            assertEquals(text, PmiMessage.decodeText(read.text("text")));
        }
    }
}
