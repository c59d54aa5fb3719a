package org.batonmpi.link.control;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Proves to both ends of a new socket that the other knows a service's secret. Every message has a fixed size, so
 * nothing is parsed or allocated for a stranger.
 *
 * <pre>
 * listener: magic (8) | nonce (16)
 * caller:   SHA-256 of the service's name (32) | nonce (16) | HMAC(secret, 'C' | both nonces | service) (32)
 * listener: HMAC(secret, 'L' | both nonces | service) (32)
 * </pre>
 */
public final class Handshake {
    private static final byte[] MAGIC = "BATON/1\n".getBytes(StandardCharsets.US_ASCII);
    private static final int NONCE_BYTES = 16;
    private static final int HASH_BYTES = 32;
    private static final int BLOCK_BYTES = 64;

    private Handshake() {}

    /** The other end is not the service that was called, or does not share its secret. */
    public static final class AuthenticationException extends IOException {
        AuthenticationException(String message) {
            super(message);
        }
    }

    /** Returns bytes fit for a secret. */
    public static byte[] randomBytes(int count) {
        try (InputStream random = new java.io.FileInputStream("/dev/urandom")) {
            return random.readNBytes(count);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns what stands for a service's name on the wire. */
    public static String serviceKey(String service) {
        return HexFormat.of().formatHex(sha256().digest(service.getBytes(StandardCharsets.UTF_8)));
    }

    /** Runs the caller's side. */
    public static void call(SocketLine line, String service, byte[] secret) throws IOException {
        if (!Arrays.equals(line.read(MAGIC.length), MAGIC)) {
            throw new AuthenticationException("what listens there is not Baton");
        }
        byte[] theirs = line.read(NONCE_BYTES);
        byte[] ours = randomBytes(NONCE_BYTES);
        byte[] key = HexFormat.of().parseHex(serviceKey(service));
        line.write(join(key, ours, proof(secret, 'C', theirs, ours, key)));
        if (!MessageDigest.isEqual(line.read(HASH_BYTES), proof(secret, 'L', theirs, ours, key))) {
            throw new AuthenticationException("the listener has no such service, or another secret");
        }
    }

    /**
     * Runs the listener's side.
     *
     * @param secrets gives the secret for a {@link #serviceKey}, or null
     * @return the key of the service that the caller may use
     */
    public static String answer(SocketLine line, Function<String, byte @Nullable []> secrets) throws IOException {
        byte[] ours = randomBytes(NONCE_BYTES);
        line.write(join(MAGIC, ours));
        byte[] key = line.read(HASH_BYTES);
        byte[] theirs = line.read(NONCE_BYTES);
        byte[] claimed = line.read(HASH_BYTES);
        String serviceKey = HexFormat.of().formatHex(key);
        byte[] secret = secrets.apply(serviceKey);
        if (secret == null || !MessageDigest.isEqual(claimed, proof(secret, 'C', ours, theirs, key))) {
            // An answer, rather than a closed socket, lets the caller tell a refusal from a broken link.
            line.write(new byte[HASH_BYTES]);
            throw new AuthenticationException("the caller does not know the secret");
        }
        line.write(proof(secret, 'L', ours, theirs, key));
        return serviceKey;
    }

    private static byte[] proof(byte[] secret, char role, byte[] listenerNonce, byte[] callerNonce, byte[] key) {
        return hmac(secret, join(new byte[] {(byte) role}, listenerNonce, callerNonce, key));
    }

    /** RFC 2104 over SHA-256. {@code javax.crypto.Mac} would load every security provider while a rank starts. */
    static byte[] hmac(byte[] secret, byte[] message) {
        MessageDigest sha = sha256();
        byte[] block = Arrays.copyOf(secret.length > BLOCK_BYTES ? sha.digest(secret) : secret, BLOCK_BYTES);
        byte[] inner = sha.digest(join(xor(block, 0x36), message));
        return sha.digest(join(xor(block, 0x5c), inner));
    }

    private static byte[] xor(byte[] block, int pad) {
        byte[] result = new byte[block.length];
        for (int i = 0; i < block.length; i++) {
            result[i] = (byte) (block[i] ^ pad);
        }
        return result;
    }

    private static byte[] join(byte[]... parts) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        for (byte[] part : parts) {
            joined.writeBytes(part);
        }
        return joined.toByteArray();
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
