package org.batonmpi.shell.wire;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** One frame of the {@code ctl} service: a list of texts, each as a big-endian 32-bit length and UTF-8. */
public final class CtlFrame {
    private final Deque<String> fields = new ArrayDeque<>();

    /** Makes a message of the values' texts. */
    public static CtlFrame of(Object... values) {
        return new CtlFrame().add(values);
    }

    /** Reads what {@link #bytes} wrote. */
    public static CtlFrame parse(byte[] frame) throws IOException {
        CtlFrame message = new CtlFrame();
        ByteBuffer bytes = ByteBuffer.wrap(frame);
        while (bytes.hasRemaining()) {
            int length = bytes.remaining() < Integer.BYTES ? -1 : bytes.getInt();
            if (length < 0 || length > bytes.remaining()) {
                throw new IOException("a control message is cut short");
            }
            message.fields.add(new String(frame, bytes.position(), length, StandardCharsets.UTF_8));
            bytes.position(bytes.position() + length);
        }
        return message;
    }

    /** Appends the values' texts. */
    public CtlFrame add(Object... values) {
        for (Object value : values) {
            fields.add(value.toString());
        }
        return this;
    }

    /** Appends a list, for {@link #takeList}. */
    public <T> CtlFrame addList(Collection<T> items, BiConsumer<T, CtlFrame> writer) {
        add(items.size());
        items.forEach(item -> writer.accept(item, this));
        return this;
    }

    /** Removes and returns the first field. */
    public String take() {
        return fields.remove();
    }

    /** Removes and returns the first field. */
    public int takeInt() {
        return Integer.parseInt(take());
    }

    /** Removes and returns the first field. */
    public long takeLong() {
        return Long.parseLong(take());
    }

    /** Removes and returns the first field. */
    public boolean takeBoolean() {
        return Boolean.parseBoolean(take());
    }

    /** Removes and returns what {@link #addList} appended. */
    public <T> List<T> takeList(Function<CtlFrame, T> reader) {
        return Stream.generate(() -> reader.apply(this)).limit(takeInt()).toList();
    }

    /** Returns the frame. */
    public byte[] bytes() {
        ByteArrayOutputStream frame = new ByteArrayOutputStream();
        for (String field : fields) {
            byte[] text = field.getBytes(StandardCharsets.UTF_8);
            frame.writeBytes(
                    ByteBuffer.allocate(Integer.BYTES).putInt(text.length).array());
            frame.writeBytes(text);
        }
        return frame.toByteArray();
    }
}
