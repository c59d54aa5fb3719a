package org.batonmpi.core.control;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.batonmpi.spi.ProcessId;

/** Builds a frame of the control plane: numbers, and texts and byte strings that each follow their length. */
final class ControlFrame {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    ControlFrame add(int number) {
        bytes.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(number).array());
        return this;
    }

    ControlFrame add(byte[] value) {
        add(value.length);
        bytes.writeBytes(value);
        return this;
    }

    ControlFrame add(String text) {
        return add(text.getBytes(StandardCharsets.UTF_8));
    }

    ControlFrame add(ProcessId id) {
        return add(id.job()).add(id.rank());
    }

    byte[] toBytes() {
        return bytes.toByteArray();
    }

    /** Reads one back. Anything malformed is an {@link IOException}. */
    static final class Reader {
        private final ByteBuffer buffer;

        Reader(byte[] frame) {
            buffer = ByteBuffer.wrap(frame);
        }

        /** Reads a number from zero up to, but not including, a limit. */
        int number(int limit) throws IOException {
            int number = buffer.remaining() < Integer.BYTES ? -1 : buffer.getInt();
            if (number < 0 || number >= limit) {
                throw new IOException("the peer sent a malformed frame");
            }
            return number;
        }

        byte[] bytes() throws IOException {
            byte[] value = new byte[number(buffer.remaining() - Integer.BYTES + 1)];
            buffer.get(value);
            return value;
        }

        String text() throws IOException {
            return new String(bytes(), StandardCharsets.UTF_8);
        }

        ProcessId process() throws IOException {
            return new ProcessId(text(), number(Integer.MAX_VALUE));
        }
    }
}
