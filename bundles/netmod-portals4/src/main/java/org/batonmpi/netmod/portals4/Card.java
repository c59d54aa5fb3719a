package org.batonmpi.netmod.portals4;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.batonmpi.spi.netmod.Remote;
import org.jspecify.annotations.Nullable;

/**
 * The business card: a byte of wire version, the provider's name after a byte of length, the indices of the data, get
 * and control portals and of their recovery portals, and then the interface's address, such as its NID and PID.
 */
record Card(String provider, int[] portals, int[] recoveryPortals, byte[] address) {
    byte[] encode() {
        byte[] name = provider.getBytes(StandardCharsets.US_ASCII);
        ByteBuffer card = ByteBuffer.allocate(2 + name.length + 2 * Wire.CHANNELS * Short.BYTES + address.length);
        card.put((byte) Wire.VERSION).put((byte) name.length).put(name);
        for (int channel = 0; channel < Wire.CHANNELS; channel++) {
            card.putChar((char) portals[channel]).putChar((char) recoveryPortals[channel]);
        }
        return card.put(address).array();
    }

    /** Returns null for another wire version, or for what is no card. */
    static @Nullable Card decode(byte[] bytes) {
        if (bytes.length < 2 || bytes[0] != Wire.VERSION) {
            return null;
        }
        int portalsAt = 2 + Byte.toUnsignedInt(bytes[1]);
        int addressAt = portalsAt + 2 * Wire.CHANNELS * Short.BYTES;
        if (bytes.length < addressAt) {
            return null;
        }
        ByteBuffer card = ByteBuffer.wrap(bytes).position(portalsAt);
        int[] portals = new int[Wire.CHANNELS];
        int[] recoveryPortals = new int[Wire.CHANNELS];
        for (int channel = 0; channel < Wire.CHANNELS; channel++) {
            portals[channel] = card.getChar();
            recoveryPortals[channel] = card.getChar();
        }
        String provider = new String(bytes, 2, portalsAt - 2, StandardCharsets.US_ASCII);
        return new Card(provider, portals, recoveryPortals, Arrays.copyOfRange(bytes, addressAt, bytes.length));
    }

    /** Returns the peer as its interface knows it. */
    Remote below(Remote peer) {
        return new Remote(peer.id(), peer.sameHost(), peer.dialled(), address);
    }
}
