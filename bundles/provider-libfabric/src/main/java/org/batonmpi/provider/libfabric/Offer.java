package org.batonmpi.provider.libfabric;

import java.util.ArrayList;
import java.util.List;
import org.batonmpi.fabric.device.RdmaDevice;
import org.batonmpi.fabric.port.NativePort;
import org.batonmpi.posix.library.Native;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the list that {@code fi_getinfo} returns.
 *
 * @param info the address of the {@code fi_info}
 * @param domain the device's name, to which some providers add a suffix such as {@code -rdm}
 */
record Offer(long info, String provider, String domain, long tagFormat) {
    /** Reads a whole list. */
    static List<Offer> listAt(long first) {
        List<Offer> offers = new ArrayList<>();
        for (long info = first; info != 0; info = Native.word(info + Ofi.INFO_NEXT)) {
            offers.add(new Offer(
                    info,
                    Native.string(Native.word(Native.word(info + Ofi.INFO_FABRIC_ATTR) + Ofi.FABRIC_ATTR_PROV_NAME)),
                    Native.string(Native.word(Native.word(info + Ofi.INFO_DOMAIN_ATTR) + Ofi.DOMAIN_ATTR_NAME)),
                    Native.word(Native.word(info + Ofi.INFO_EP_ATTR) + Ofi.EP_ATTR_MEM_TAG_FORMAT)));
        }
        return offers;
    }

    /**
     * Returns the first offer on the first of a rank's devices that has one. If none has, the site has chosen other
     * devices, and the first offer is taken. But psm3 also offers plain sockets, to which anyone could connect.
     */
    static @Nullable Offer choose(List<Offer> offers, List<RdmaDevice> devices) {
        for (RdmaDevice device : devices) {
            for (Offer offer : offers) {
                if (offer.domain.equals(device.name()) || offer.domain.startsWith(device.name() + "-")) {
                    return offer;
                }
            }
        }
        return offers.isEmpty() || offers.getFirst().provider.startsWith("psm3") ? null : offers.getFirst();
    }

    /** Tells whether it is RxM, the layer that makes one endpoint of the connections of {@code verbs} or {@code tcp}. */
    boolean isRxm() {
        return provider.endsWith("ofi_rxm");
    }

    boolean tagsPayloads() {
        return tagBits() >= NativePort.PAYLOAD_TAG_BITS;
    }

    boolean tagsLoans() {
        return tagBits() >= NativePort.LOAN_TAG_BITS;
    }

    /** Returns how many bits of a tag the provider matches. One that does not say matches all. */
    private int tagBits() {
        return tagFormat == 0 ? Long.SIZE : Long.SIZE - Long.numberOfLeadingZeros(tagFormat);
    }
}
