package org.batonmpi.cli.bench.rank;

import java.nio.Buffer;
import java.util.Arrays;
import java.util.Set;
import java.util.function.LongToIntFunction;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;

/** The collectives. The size is that of one rank's share, and rank 0 is the root. */
final class CollectiveKernels {
    private static final Set<String> ONLY_ROOT_SENDS = Set.of("bcast", "scatter", "scatterv");
    private static final Set<String> ONLY_ROOT_RECEIVES = Set.of("reduce", "gather", "gatherv");
    private static final Set<String> ROOT_RECEIVES_NOTHING = Set.of("bcast", "exscan");

    private final Intracomm world = MPI.COMM_WORLD;
    private final RankCase rankCase;
    private final int rank;
    private final MessageBuffer share;
    private final int count;
    private final Datatype type;
    private final int[] counts;
    private final int[] places;

    CollectiveKernels(RankCase rankCase) {
        this.rankCase = rankCase;
        rank = rankCase.rank();
        share = rankCase.block();
        count = share.count();
        type = share.type();
        counts = new int[rankCase.ranks()];
        places = new int[rankCase.ranks()];
        Arrays.fill(counts, count);
        Arrays.setAll(places, r -> r * count);
    }

    /** The call that a step makes, given the buffers to send from and to receive into. */
    private interface CollectiveCall {
        void make(Object out, Object in);
    }

    Kernel kernel() {
        LongToIntFunction untouched = i -> Kernel.UNTOUCHED;
        LongToIntFunction sum = i -> sumBelow(rankCase.ranks(), i);
        LongToIntFunction gathered = i -> Kernel.pattern((int) (i / count), i % count);
        LongToIntFunction scattered = i -> Kernel.pattern(0, mine(i));
        LongToIntFunction transposed = i -> Kernel.pattern((int) (i / count), mine(i % count));
        return switch (rankCase.name()) {
            case "allreduce" -> allReduce();
            case "barrier" -> oneToOne(untouched, (out, in) -> world.barrier());
            case "bcast" -> of(share, share, i -> Kernel.pattern(0, i), (out, in) -> world.bcast(in, count, type, 0));
            case "reduce" -> oneToOne(atRoot(sum), (out, in) -> world.reduce(out, in, count, type, MPI.SUM, 0));
            case "iallreduce" ->
                oneToOne(
                        sum,
                        (out, in) -> world.iAllReduce((Buffer) out, (Buffer) in, count, type, MPI.SUM)
                                .waitFor());
            case "barrier-allreduce" ->
                oneToOne(sum, (out, in) -> {
                    world.barrier();
                    world.allReduce(out, in, count, type, MPI.SUM);
                });
            case "reducescatter" ->
                of(
                        all(),
                        share,
                        i -> sum.applyAsInt(mine(i)),
                        (out, in) -> world.reduceScatterBlock(out, in, count, type, MPI.SUM));
            case "scan" -> oneToOne(i -> sumBelow(rank + 1, i), (out, in) -> world.scan(out, in, count, type, MPI.SUM));
            case "exscan" ->
                oneToOne(
                        i -> rank == 0 ? Kernel.ANYTHING : sumBelow(rank, i),
                        (out, in) -> world.exScan(out, in, count, type, MPI.SUM));
            case "gather" ->
                of(share, all(), atRoot(gathered), (out, in) -> world.gather(out, count, type, in, count, type, 0));
            case "gatherv" ->
                of(
                        share,
                        all(),
                        atRoot(gathered),
                        (out, in) -> world.gatherv(out, count, type, in, counts, places, type, 0));
            case "scatter" ->
                of(all(), share, scattered, (out, in) -> world.scatter(out, count, type, in, count, type, 0));
            case "scatterv" ->
                of(all(), share, scattered, (out, in) -> world.scatterv(out, counts, places, type, in, count, type, 0));
            case "allgather" ->
                of(share, all(), gathered, (out, in) -> world.allGather(out, count, type, in, count, type));
            case "allgatherv" ->
                of(share, all(), gathered, (out, in) -> world.allGatherv(out, count, type, in, counts, places, type));
            case "alltoall" ->
                of(all(), all(), transposed, (out, in) -> world.allToAll(out, count, type, in, count, type));
            case "alltoallv" ->
                of(
                        all(),
                        all(),
                        transposed,
                        (out, in) -> world.allToAllv(out, counts, places, type, in, counts, places, type));
            case "dup" -> oneToOne(untouched, (out, in) -> world.dup().free());
            case "split" ->
                oneToOne(untouched, (out, in) -> world.split(rank % 2, -rank).free());
            default -> throw new IllegalArgumentException("no such case: " + rankCase.name());
        };
    }

    /** The one collective that runs in both dialects. */
    Kernel allReduce() {
        MessageBuffer sums = rankCase.block();
        return of(
                share,
                sums,
                i -> sumBelow(rankCase.ranks(), i),
                (out, in) -> rankCase.calls().sum(share, sums));
    }

    private Kernel oneToOne(LongToIntFunction expected, CollectiveCall call) {
        return of(share, rankCase.block(), expected, call);
    }

    private Kernel of(MessageBuffer out, MessageBuffer in, LongToIntFunction expected, CollectiveCall call) {
        Toucher toucher = rankCase.toucher();
        boolean sends = rank == 0 || !ONLY_ROOT_SENDS.contains(rankCase.name());
        boolean receives = !(rank == 0 ? ROOT_RECEIVES_NOTHING : ONLY_ROOT_RECEIVES).contains(rankCase.name());
        return Kernel.of(out, in, 1, expected, () -> {
            if (sends) {
                toucher.write(out);
            }
            call.make(out.buffer(), in.buffer());
            if (receives) {
                toucher.read(in);
            }
        });
    }

    private MessageBuffer all() {
        return MessageBuffer.of(rankCase.kind(), rankCase.size() * rankCase.ranks());
    }

    private long mine(long element) {
        return (long) rank * count + element;
    }

    private LongToIntFunction atRoot(LongToIntFunction expected) {
        return rank == 0 ? expected : i -> Kernel.ANYTHING;
    }

    private static int sumBelow(int end, long element) {
        return end == 0 ? 0 : Kernel.pattern(end - 1, element) + sumBelow(end - 1, element);
    }
}
