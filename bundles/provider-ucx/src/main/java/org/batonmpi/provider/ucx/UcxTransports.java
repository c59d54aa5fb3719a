package org.batonmpi.provider.ucx;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.batonmpi.provider.fabric.Medium;

/** Narrows a site's {@code UCX_TLS} to one medium, so that a port never uses UCX's TCP unasked. */
final class UcxTransports {
    private static final String SHARED_MEMORY = "(mm|sm|shm|posix|sysv|xpmem|knem|cma)";
    private static final String RDMA = "(ib|srd|(rc|ud|dc|gga)(_\\w+)?)";

    private UcxTransports() {}

    /** Returns the value of {@code TLS} that allows what both the medium and the site's value do. */
    static String within(Medium medium, String site) throws IOException {
        String whole = medium == Medium.TCP ? "tcp" : medium == Medium.RDMA ? "ib" : "sm";
        if (site.equals("all")) {
            return whole;
        }
        if (site.startsWith("^")) {
            List<String> others = new ArrayList<>(List.of("self", "tcp", "ib", "sm"));
            others.remove(whole);
            return site + "," + String.join(",", others);
        }
        String pattern = medium == Medium.TCP ? "tcp" : medium == Medium.RDMA ? RDMA : SHARED_MEMORY;
        List<String> allowed = new ArrayList<>(List.of(site.split(",")));
        // A backslash says that a name is no alias, and ":aux" that the transport only serves for connecting.
        allowed.removeIf(name -> !name.matches("\\\\?" + pattern + "(:aux)?"));
        if (allowed.isEmpty()) {
            throw new IOException("UCX_TLS=" + site + " allows no transport for " + medium.label());
        }
        return String.join(",", allowed);
    }
}
