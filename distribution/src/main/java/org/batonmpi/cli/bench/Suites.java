package org.batonmpi.cli.bench;

import java.util.ArrayList;
import java.util.List;
import org.batonmpi.cli.bench.rank.BufferKind;

/** The named lists of cases. */
final class Suites {
    static final String HEADLINE = "headline";
    static final List<String> NAMES = List.of(
            HEADLINE,
            "unseen",
            "warm-array",
            "warm-buffer",
            "start-up",
            "targets",
            "sizes",
            "buffers",
            "calls",
            "collectives",
            "one-sided",
            "netmods",
            "native",
            "wide");

    private static final Selection PLAIN = Selection.DEFAULTS;
    private static final String TRANSPORT = "latency echo:1m stream";
    private static final String WARM =
            "latency:0,8 echo:100,1k,8k,64k,256k,1m,8m,64m sendrecv:8,64k,1m stream:8,1k,256k "
                    + "strided barrier bcast:8,64k,1m reduce:8,1m allreduce:8,64k,1m reducescatter:8,1m scan:8,1m exscan:8,1m "
                    + "gather:8,1m scatter:8,1m allgather:8,1m alltoall:8,64k,1m gatherv:64k scatterv:64k allgatherv:64k alltoallv:64k";

    private Suites() {}

    static List<Case> named(String name) {
        return switch (name) {
            case HEADLINE -> PLAIN.of("cg descent transpose farm particles stencil sort bfs");
            case "unseen" -> PLAIN.of("align prefix");
            case "warm-array" -> PLAIN.of(WARM);
            case "warm-buffer" -> PLAIN.in(BufferKind.DIRECT).of(WARM);
            case "start-up" ->
                join(
                        PLAIN.of("start cold:8,1m cold-stream cold-allreduce:8,1m"),
                        PLAIN.over("tcp").of("cold"),
                        PLAIN.over("tcp", "portals4", "llc/software", "mxm/software")
                                .of("first-use"));
            case "targets" ->
                join(
                        PLAIN.of("latency revisit match:10,1000,100000 unexpected:10,1000,100000"),
                        PLAIN.in(BufferKind.ARRAY, BufferKind.DIRECT)
                                .over("shm", "portals4", "llc/software", "mxm/software")
                                .of("latency echo:1m"),
                        PLAIN.on(8).of("barrier-allreduce"),
                        PLAIN.of("swap threads:1,4 virtual-threads alloc alloc-stream idle peer-memory flood"));
            case "sizes" ->
                PLAIN.of("echo:0,1,8,31,32,33,56,57,100,1000,4095,4097,16383,16385,32767,32769,100003,131071,131073,"
                        + "262143,262145,1000003,4194305,64m,256m stream:100,1000,10007,131073");
            case "buffers" -> PLAIN.in(BufferKind.values()).of("latency echo:1k,64k,1m stream strided allreduce:8,1m");
            case "calls" ->
                PLAIN.of(
                        "ssend sendrecv:8,64k probe mprobe persistent:8,64k waitany unexpected nested:24,24k object:8,64k");
            case "collectives" ->
                PLAIN.on(2, 3, 4, 8)
                        .of(
                                "barrier bcast:8,256k reduce:8,256k allreduce:8,256k iallreduce reducescatter:8,64k scan exscan "
                                        + "gather:8,64k gatherv scatter:8,64k scatterv allgather:8,64k allgatherv alltoall:8,64k alltoallv dup split");
            case "one-sided" -> PLAIN.of("put:8,64k get:8,64k fetchop write");
            case "netmods" -> PLAIN.over("shm", "tcp", "portals4", "llc", "mxm").of(TRANSPORT + " echo:64k");
            case "native" -> PLAIN.over("mxm/ucx", "llc/libfabric").of(TRANSPORT);
            default -> PLAIN.of("headline start-up sizes buffers calls collectives one-sided netmods targets");
        };
    }

    @SafeVarargs
    private static List<Case> join(List<Case>... parts) {
        List<Case> all = new ArrayList<>();
        for (List<Case> part : parts) {
            all.addAll(part);
        }
        return all;
    }
}
