package org.batonmpi.mpi.collective;

import org.batonmpi.mpi.data.TypeCodes;

/**
 * The collective calls, as their messages name them. A message's signature is one of these:
 *
 * <pre>
 * a call with a datatype:  ordinal + 1 (5 bits) | the type's code (9 bits)
 * any other call:                    0 (5 bits) | ordinal (9 bits)
 * </pre>
 *
 * <p>A nonblocking form has a name of its own only where it sends other messages than the blocking one.
 */
public enum CollectiveKind {
    BCAST("bcast"),
    GATHER("gather"),
    GATHERV("gatherv"),
    SCATTER("scatter"),
    SCATTERV("scatterv"),
    ALL_GATHER("allGather"),
    ALL_GATHERV("allGatherv"),
    ALL_TO_ALL("allToAll"),
    ALL_TO_ALLV("allToAllv"),
    ALL_TO_ALLW("allToAllw"),
    NEIGHBOR_ALL_GATHER("neighborAllGather"),
    NEIGHBOR_ALL_GATHERV("neighborAllGatherv"),
    NEIGHBOR_ALL_TO_ALL("neighborAllToAll"),
    NEIGHBOR_ALL_TO_ALLV("neighborAllToAllv"),
    REDUCE("reduce"),
    ALL_REDUCE("allReduce"),
    I_ALL_REDUCE("iAllReduce"),
    /** The messages in which a large allreduce describes its buffers. */
    DIRECT_ALL_REDUCE("allReduce (of a large count)"),
    REDUCE_SCATTER("reduceScatter"),
    REDUCE_SCATTER_BLOCK("reduceScatterBlock"),
    SCAN("scan"),
    EX_SCAN("exScan"),
    /** The first call without a datatype. */
    BARRIER("barrier"),
    I_BARRIER("iBarrier"),
    DUP("dup"),
    SPLIT("split"),
    SPLIT_TYPE("splitType"),
    CREATE("create"),
    CREATE_GROUP("createGroup"),
    CREATE_CART("createCart or sub"),
    CREATE_GRAPH("createGraph"),
    CREATE_DIST_GRAPH("createDistGraph"),
    CREATE_DIST_GRAPH_ADJACENT("createDistGraphAdjacent"),
    CREATE_INTERCOMM("createIntercomm"),
    ACCEPT("accept"),
    CONNECT("connect"),
    SPAWN("spawn"),
    MERGE("merge"),
    DISCONNECT("disconnect"),
    AGREE("agree"),
    SHRINK("shrink"),
    NEW_WIN("new Win"),
    NEW_FILE("new File");

    private static final int CODE_BITS = 9;
    private static final int CODE_MASK = (1 << CODE_BITS) - 1;

    private final String title;

    CollectiveKind(String title) {
        this.title = title;
    }

    /** Returns the signature of its messages, while they have no datatype. */
    @SuppressWarnings("EnumOrdinal") // All ranks run the same release.
    public int signature() {
        return ordinal() < BARRIER.ordinal() ? (ordinal() + 1) << CODE_BITS : ordinal();
    }

    /** Returns the same call's signature for data of another type. */
    static int withCode(int signature, int code) {
        return signature <= CODE_MASK ? signature : (signature & ~CODE_MASK) | TypeCodes.narrow(code, CODE_BITS);
    }

    static int codeOf(int signature) {
        return signature <= CODE_MASK ? 0 : signature & CODE_MASK;
    }

    static boolean areSame(int signature, int other) {
        return signature - codeOf(signature) == other - codeOf(other);
    }

    static String nameOf(int signature) {
        for (CollectiveKind call : values()) {
            if (areSame(call.signature(), signature)) {
                return call.title;
            }
        }
        return "another collective";
    }
}
