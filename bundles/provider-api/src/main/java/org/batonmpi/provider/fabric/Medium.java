package org.batonmpi.provider.fabric;

/** What a fabric carries its messages over. A pair of ranks prefers the earlier. */
public enum Medium {
    /** A native library's shared memory. */
    SHARED_MEMORY("shared memory"),
    /** InfiniBand, RoCE or another RDMA network, through a native library. */
    RDMA("RDMA"),
    /** A native library's TCP transport, which authenticates nobody. */
    TCP("TCP"),
    /** Baton's own rings and authenticated streams. */
    LINKS("shared memory or TCP");

    private final String label;

    Medium(String label) {
        this.label = label;
    }

    /** Returns its name for users. */
    public String label() {
        return label;
    }
}
