package org.batonmpi.provider.libfabric;

import org.batonmpi.testkit.Headers;
import org.junit.jupiter.api.Test;

class OfiTest {
    @Test
    void agreesWithTheInstalledHeaders() throws Exception {
        Headers.check(Ofi.class, "rdma/fabric.h", "rdma/fi_cm.h", "rdma/fi_errno.h", "rdma/fi_tagged.h");
    }
}
