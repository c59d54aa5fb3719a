package org.batonmpi.pmi.wire;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One message of PMI-1. Most are a line of {@code key=value} words, led by {@code cmd}. A spawn request is a block with
 * a pair on each line, from {@code mcmd=spawn} to {@code endcmd}, whose values may hold spaces.
 */
public final class PmiMessage {
    static final String BLOCK_KEY = "mcmd";
    static final String BLOCK_END = "endcmd";

    private final Map<String, String> fields = new LinkedHashMap<>();

    PmiMessage() {}

    /** Starts a one-line message. */
    public static PmiMessage of(String command) {
        return new PmiMessage().with("cmd", command);
    }

    /** Starts a block. */
    public static PmiMessage block(String command) {
        return new PmiMessage().with(BLOCK_KEY, command);
    }

    /** Adds a field. Text that users chose must go through {@link #encode} first. */
    public PmiMessage with(String key, Object value) {
        fields.put(key, value.toString());
        return this;
    }

    /** Returns the command, or an empty string if there is none. */
    public String command() {
        return fields.getOrDefault(BLOCK_KEY, fields.getOrDefault("cmd", ""));
    }

    /** Returns a field, or null. */
    public @Nullable String find(String key) {
        return fields.get(key);
    }

    /** Returns a field that must be there. */
    public String text(String key) throws IOException {
        String value = fields.get(key);
        if (value == null) {
            throw new IOException("the PMI message '" + command() + "' has no " + key);
        }
        return value;
    }

    /** Returns a whole number that must be there. */
    public int number(String key) throws IOException {
        try {
            return Integer.parseInt(text(key));
        } catch (NumberFormatException e) {
            throw new IOException("the PMI message '" + command() + "' has a bad " + key + ": " + text(key), e);
        }
    }

    /** Says whether this reply reports success. */
    public boolean succeeded() {
        return fields.getOrDefault("rc", "0").equals("0")
                && fields.getOrDefault("info", "ok").equals("ok");
    }

    /** Returns the message as it is sent. */
    public byte[] bytes() {
        return (this + "\n").getBytes(StandardCharsets.UTF_8);
    }

    /** Returns bytes as one word that every launcher passes on unchanged. */
    public static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    /** Returns text as one word that every launcher passes on unchanged. */
    public static String encode(String text) {
        return encode(text.getBytes(StandardCharsets.UTF_8));
    }

    /** Undoes {@link #encode(byte[])}. */
    public static byte[] decode(String word) throws IOException {
        try {
            return Base64.getUrlDecoder().decode(word);
        } catch (IllegalArgumentException e) {
            throw new IOException("a PMI value is damaged: " + e.getMessage(), e);
        }
    }

    /** Undoes {@link #encode(String)}. */
    public static String decodeText(String word) throws IOException {
        return new String(decode(word), StandardCharsets.UTF_8);
    }

    @Override
    public String toString() {
        boolean block = fields.containsKey(BLOCK_KEY);
        StringJoiner text = new StringJoiner(block ? "\n" : " ");
        for (Map.Entry<String, String> field : fields.entrySet()) {
            text.add(field.getKey() + "=" + field.getValue());
        }
        return (block ? text.add(BLOCK_END) : text).toString();
    }
}
