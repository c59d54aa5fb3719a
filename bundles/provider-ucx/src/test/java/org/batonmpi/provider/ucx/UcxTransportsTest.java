package org.batonmpi.provider.ucx;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import org.batonmpi.provider.fabric.Medium;
import org.junit.jupiter.api.Test;

class UcxTransportsTest {
    @Test
    void keepsWhatBothTheSiteAndTheMediumAllow() throws IOException {
        assertEquals("ib", UcxTransports.within(Medium.RDMA, "all"));
        assertEquals("dc_x,ud:aux", UcxTransports.within(Medium.RDMA, "dc_x,tcp,ud:aux,sm,cuda_copy"));
        assertEquals("posix,cma", UcxTransports.within(Medium.SHARED_MEMORY, "rc,posix,cma,self"));
        assertEquals("^dc,self,tcp,sm", UcxTransports.within(Medium.RDMA, "^dc"));
    }

    @Test
    void neverFallsOnTcp() {
        IOException refusal = assertThrows(IOException.class, () -> UcxTransports.within(Medium.RDMA, "tcp,self"));
        assertEquals("UCX_TLS=tcp,self allows no transport for RDMA", refusal.getMessage());
    }
}
