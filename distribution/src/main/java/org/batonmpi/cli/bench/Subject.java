package org.batonmpi.cli.bench;

import java.util.Locale;
import org.batonmpi.cli.bench.program.Alignment;
import org.batonmpi.cli.bench.program.ConjugateGradients;
import org.batonmpi.cli.bench.program.GradientDescent;
import org.batonmpi.cli.bench.program.GraphSearch;
import org.batonmpi.cli.bench.program.Particles;
import org.batonmpi.cli.bench.program.PrefixSums;
import org.batonmpi.cli.bench.program.SampleSort;
import org.batonmpi.cli.bench.program.Stencil;
import org.batonmpi.cli.bench.program.TaskFarm;
import org.batonmpi.cli.bench.program.Transposes;
import org.batonmpi.cli.bench.rank.BufferKind;
import org.batonmpi.cli.bench.rank.RankMain;

/** What can be measured. Less is better in each. */
enum Subject {
    CG(ConjugateGradients.class, BufferKind.ARRAY),
    DESCENT(GradientDescent.class, BufferKind.ARRAY),
    TRANSPOSE(Transposes.class, BufferKind.ARRAY),
    FARM(TaskFarm.class, BufferKind.ARRAY),
    PARTICLES(Particles.class, BufferKind.ARRAY),
    STENCIL(Stencil.class, BufferKind.DIRECT),
    SORT(SampleSort.class, BufferKind.MPIJAVA),
    BFS(GraphSearch.class, BufferKind.MPIJAVA),
    ALIGN(Alignment.class, BufferKind.ARRAY),
    PREFIX(PrefixSums.class, BufferKind.MPIJAVA),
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
    FIRST_USE("0", Traits.OWN.alone("ms")),
    COLD("8", Traits.COLD),
    COLD_STREAM("8", Traits.COLD),
    COLD_ALLREDUCE("8", Traits.COLD.inStepsOf(8).onAnyRanks()),
    ALLOC("8", Traits.OWN.alone("B")),
    ALLOC_STREAM("8", Traits.OWN.alone("B")),
    IDLE("10", Traits.OWN.counted().alone("%")),
    FLOOD("3000000", Traits.OWN.counted().alone("MiB")),
    PEER_MEMORY("64k", Traits.OWN.onAnyRanks().alone("MiB")),
    START("0", Traits.GROUP.alone("s"));

    private final Class<?> mainClass;
    private final String defaultSize;

    @SuppressWarnings("ImmutableEnumChecker") // Its list is unmodifiable.
    private final Traits traits;

    /** A case that {@link RankMain} runs. */
    Subject(String defaultSize, Traits traits) {
        this(RankMain.class, defaultSize, traits);
    }

    /** A whole program. */
    Subject(Class<?> program, BufferKind buffer) {
        this(program, "0", Traits.GROUP.only(buffer).alone("s"));
    }

    Subject(Class<?> mainClass, String defaultSize, Traits traits) {
        this.mainClass = mainClass;
        this.defaultSize = defaultSize;
        this.traits = traits;
    }

    Class<?> mainClass() {
        return mainClass;
    }

    boolean isProgram() {
        return mainClass != RankMain.class;
    }

    boolean isStream() {
        return this == STREAM || this == COLD_STREAM || this == ALLOC_STREAM;
    }

    /** Tells whether its size is the depth of a queue. */
    boolean isQueue() {
        return this == MATCH || this == UNEXPECTED || this == WAITANY;
    }

    /** The means cover whole programs and warm calls. Deep queues would swamp them. */
    boolean countsInMeans() {
        return isProgram() || !(traits.ownJob() || isQueue());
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

    String defaultNetmod() {
        return this == FIRST_USE ? "tcp" : Case.AUTO;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
