package org.batonmpi.provider.libfabric;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Set;
import org.batonmpi.fabric.device.RdmaDevice;
import org.junit.jupiter.api.Test;

class OfferTest {
    @Test
    void takesTheRanksOwnDeviceUnderTheProvidersNameForIt() {
        List<Offer> offers = List.of(offer("efa", "efa_10-rdm"), offer("efa", "efa_1-rdm"));
        assertEquals(offers.get(1), Offer.choose(offers, device("efa_1")));
    }

    @Test
    void takesTheDeviceThatTheSiteHasLeft() {
        List<Offer> offers = List.of(offer("verbs;ofi_rxm", "mlx5_3"));
        assertEquals(offers.getFirst(), Offer.choose(offers, device("mlx5_0")));
    }

    @Test
    void refusesPsm3OnAnOrdinaryNetwork() {
        assertNull(Offer.choose(List.of(offer("psm3", "eth0")), device("irdma0")));
    }

    @Test
    void slingshotsTagsHoldPayloadsButNoLoans() {
        Offer slingshot = new Offer(0, "cxi", "cxi0", 0x0000_aaaa_aaaa_aaaaL);
        assertTrue(slingshot.tagsPayloads());
        assertFalse(slingshot.tagsLoans());
        assertTrue(new Offer(0, "efa", "efa_0-rdm", 0xaaaa_aaaa_aaaa_aaaaL).tagsLoans());
        assertFalse(new Offer(0, "narrow", "narrow0", 0xaaaa_aaaaL).tagsPayloads());
    }

    private static Offer offer(String provider, String domain) {
        return new Offer(0, provider, domain, 0);
    }

    private static List<RdmaDevice> device(String name) {
        return List.of(new RdmaDevice(name, 1, "libfabric", 100, "", Set.of()));
    }
}
