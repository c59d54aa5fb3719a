package org.batonmpi.provider.ucx;

import org.batonmpi.testkit.Headers;
import org.junit.jupiter.api.Test;

class UcpTest {
    @Test
    void agreesWithTheInstalledHeaders() throws Exception {
        Headers.check(Ucp.class, "ucp/api/ucp.h");
    }
}
