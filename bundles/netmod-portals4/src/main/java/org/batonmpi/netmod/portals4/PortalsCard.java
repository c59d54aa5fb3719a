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
record PortalsCard(String provider, int[] portals, int[] recoveryPortals, byte[] address) {
    byte[] encode() {
        byte[] name = provider.getBytes(StandardCharsets.US_ASCII);
        ByteBuffer card =
                ByteBuffer.allocate(2 + name.length + 2 * PutLayout.RELIABLE_PORTALS * Short.BYTES + address.length);
        card.put((byte) PutLayout.VERSION).put((byte) name.length).put(name);
        for (int rportal = 0; rportal < PutLayout.RELIABLE_PORTALS; rportal++) {
            card.putChar((char) portals[rportal]).putChar((char) recoveryPortals[rportal]);
        }
        return card.put(address).array();
    }

    /** Returns null for another wire version, or for what is no card. */
    static @Nullable PortalsCard decode(byte[] bytes) {
        if (bytes.length < 2 || bytes[0] != PutLayout.VERSION) {
            return null;
        }
        int portalsAt = 2 + Byte.toUnsignedInt(bytes[1]);
        int addressAt = portalsAt + 2 * PutLayout.RELIABLE_PORTALS * Short.BYTES;
        if (bytes.length < addressAt) {
            return null;
        }
        ByteBuffer card = ByteBuffer.wrap(bytes).position(portalsAt);
        int[] portals = new int[PutLayout.RELIABLE_PORTALS];
        int[] recoveryPortals = new int[PutLayout.RELIABLE_PORTALS];
        for (int rportal = 0; rportal < PutLayout.RELIABLE_PORTALS; rportal++) {
            portals[rportal] = card.getChar();
            recoveryPortals[rportal] = card.getChar();
        }
        String provider = new String(bytes, 2, portalsAt - 2, StandardCharsets.US_ASCII);
        return new PortalsCard(provider, portals, recoveryPortals, Arrays.copyOfRange(bytes, addressAt, bytes.length));
    }

    /** Returns the peer as its interface knows it. */
    Remote below(Remote peer) {
        return new Remote(peer.id(), peer.sameHost(), peer.dialled(), address);
    }
}
