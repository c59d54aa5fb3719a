package org.batonmpi.pmi.wire;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** Cuts a stream into messages. One thread at a time may call. */
public final class PmiMessageReader {
    /** The longest message: room for a command line in a spawn request. */
    public static final int MAX_MESSAGE_BYTES = 1 << 20;

    private final Source source;
    private final byte[] buffer = new byte[4096];
    private int start;
    private int end;
    private int messageBytes;

    /** Where bytes come from. */
    public interface Source {
        /** Waits for bytes, and returns how many came, or -1 at the end. */
        int read(byte[] into) throws IOException;
    }

    /** Makes one. */
    public PmiMessageReader(Source source) {
        this.source = source;
    }

    /**
     * Waits for the next message.
     *
     * @throws EOFException if the stream ends first
     */
    public PmiMessage read() throws IOException {
        messageBytes = 0;
        PmiMessage message = new PmiMessage();
        String line = readLine();
        if (line.startsWith(PmiMessage.BLOCK_KEY + "=")) {
            for (; !line.equals(PmiMessage.BLOCK_END); line = readLine()) {
                addPair(message, line);
            }
        } else {
            for (String word : line.split(" ")) {
                addPair(message, word);
            }
        }
        return message;
    }

    private static void addPair(PmiMessage message, String pair) {
        int equals = pair.indexOf('=');
        // Launchers put spaces in their error texts; the loose words carry nothing that is needed.
        if (equals > 0) {
            message.with(pair.substring(0, equals), pair.substring(equals + 1));
        }
    }

    private String readLine() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        while (true) {
            while (start == end) {
                int count = source.read(buffer);
                if (count < 0) {
                    throw new EOFException("the PMI connection was closed");
                }
                start = 0;
                end = count;
            }
            if (++messageBytes > MAX_MESSAGE_BYTES) {
                throw new IOException("a PMI message is longer than " + MAX_MESSAGE_BYTES + " bytes");
            }
            byte next = buffer[start++];
            if (next == '\n') {
                return line.toString(StandardCharsets.UTF_8);
            }
            line.write(next);
        }
    }
}
