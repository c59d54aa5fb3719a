package org.batonmpi.cli.bench;

import java.util.Locale;
import org.batonmpi.cli.bench.rank.BufferKind;

/** What can be measured. Less is better in each. */
enum Subject {
    LATENCY("8", Traits.CORE),
    ECHO("1k", Traits.CORE),
    STREAM("8", Traits.CORE),
    STRIDED("32k", Traits.CORE.inStepsOf(8)),
    ALLREDUCE("8", Traits.CORE.inStepsOf(8).onAnyRanks()),
    MATCH("4000", Traits.CORE.counted()),
    UNEXPECTED("4000", Traits.CORE.counted()),
    WAITANY("4000", Traits.PAIR.counted()),
    SSEND("8", Traits.PAIR),
    SENDRECV("8", Traits.PAIR),
    PROBE("8", Traits.PAIR),
    MPROBE("8", Traits.PAIR),
    PERSISTENT("8", Traits.PAIR.only(BufferKind.DIRECT, BufferKind.PLAIN, BufferKind.HEAP)),
    NESTED("24k", Traits.PAIR.inStepsOf(24)),
    OBJECT(
            "1k",
            Traits.CORE.inStepsOf(8).only(BufferKind.MPIJAVA, BufferKind.ARRAY).withoutTwin()),
    BARRIER("0", Traits.GROUP),
    BCAST("8", Traits.GROUP),
    REDUCE("8", Traits.SUM),
    IALLREDUCE("8", Traits.SUM.only(BufferKind.DIRECT, BufferKind.PLAIN, BufferKind.HEAP)),
    BARRIER_ALLREDUCE("8", Traits.SUM),
    REDUCESCATTER("8", Traits.SUM),
    SCAN("8", Traits.SUM),
    EXSCAN("8", Traits.SUM),
    GATHER("8", Traits.SUM),
    GATHERV("8", Traits.SUM),
    SCATTER("8", Traits.SUM),
    SCATTERV("8", Traits.SUM),
    ALLGATHER("8", Traits.SUM),
    ALLGATHERV("8", Traits.SUM),
    ALLTOALL("8", Traits.SUM),
    ALLTOALLV("8", Traits.SUM),
    DUP("0", Traits.GROUP),
    SPLIT("0", Traits.GROUP),
    PUT("8", Traits.WINDOW),
    GET("8", Traits.WINDOW),
    FETCHOP("8", Traits.WINDOW.inStepsOf(8)),
    WRITE("4m", Traits.SUM),
    THREADS("4", Traits.OWN.counted()),
    VIRTUAL_THREADS("1000", Traits.OWN.counted()),
    SWAP("100", Traits.OWN.counted().alone("us")),
    REVISIT("8", Traits.OWN.alone("us")),
    COLD("8", Traits.PAIR.withoutTwin().alone("ms")),
    ALLOC("8", Traits.OWN.alone("B")),
    ALLOC_STREAM("8", Traits.OWN.alone("B")),
    IDLE("10", Traits.OWN.counted().alone("%")),
    FLOOD("3000000", Traits.OWN.counted().alone("MiB")),
    PEER_MEMORY("64k", Traits.OWN.onAnyRanks().alone("MiB")),
    START("0", Traits.GROUP.alone(Traits.WALL_TIME)),
    HALO("1024", Traits.GROUP.counted().alone(Traits.WALL_TIME)),
    SORT("4000000", Traits.GROUP.counted().alone(Traits.WALL_TIME));

    private final String defaultSize;

    @SuppressWarnings("ImmutableEnumChecker") // Its list is unmodifiable.
    private final Traits traits;

    Subject(String defaultSize, Traits traits) {
        this.defaultSize = defaultSize;
        this.traits = traits;
    }

    long defaultSize() {
        return Sizes.parse(defaultSize);
    }

    Traits traits() {
        return traits;
    }

    /** Returns the number of ranks that it runs on unless told otherwise. */
    int defaultRanks() {
        return this == PEER_MEMORY ? 8 : 2;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
