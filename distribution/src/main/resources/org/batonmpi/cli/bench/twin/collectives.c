/* CollectiveKernels. The size is that of one rank's share, and rank 0 is the root. */
#include "twin.h"

static int *counts, *places;

static void open_one(void) { allocate(count, count); }
static void open_same(void) { allocate(-1, count); }
static void open_gather(void) { allocate(count, (long) ranks * count); }
static void open_scatter(void) { allocate((long) ranks * count, count); }
static void open_all(void) { allocate((long) ranks * count, (long) ranks * count); }

static void open_varying(void) {
    open_all();
    counts = malloc(ranks * sizeof(int));
    places = malloc(ranks * sizeof(int));
    for (int r = 0; r < ranks; r++) counts[r] = count, places[r] = r * count;
}

static void close_varying(void) { free(counts), free(places); }

static int sum_below(int end, long i) { return end == 0 ? 0 : pattern(end - 1, i) + sum_below(end - 1, i); }

static int untouched(long i) { return UNTOUCHED; }
static int from_root(long i) { return pattern(0, i); }
static int sum(long i) { return sum_below(ranks, i); }
static int sum_at_root(long i) { return rank == 0 ? sum(i) : ANYTHING; }
static int sum_scattered(long i) { return sum((long) rank * count + i); }
static int sum_to_here(long i) { return sum_below(rank + 1, i); }
static int sum_before_here(long i) { return rank == 0 ? ANYTHING : sum_below(rank, i); }
static int gathered(long i) { return pattern(i / count, i % count); }
static int gathered_at_root(long i) { return rank == 0 ? gathered(i) : ANYTHING; }
static int scattered(long i) { return i < count ? pattern(0, (long) rank * count + i) : UNTOUCHED; }
static int transposed(long i) { return pattern(i / count, (long) rank * count + i % count); }

static void barrier(void) { MPI_Barrier(WORLD); }
static void bcast(void) { MPI_Bcast(in, count, type, 0, WORLD); }
static void reduce(void) { MPI_Reduce(out, in, count, type, MPI_SUM, 0, WORLD); }
static void all_reduce(void) { MPI_Allreduce(out, in, count, type, MPI_SUM, WORLD); }
static void barrier_all_reduce(void) { barrier(), all_reduce(); }
static void reduce_scatter(void) { MPI_Reduce_scatter_block(out, in, count, type, MPI_SUM, WORLD); }
static void scan(void) { MPI_Scan(out, in, count, type, MPI_SUM, WORLD); }
static void ex_scan(void) { MPI_Exscan(out, in, count, type, MPI_SUM, WORLD); }
static void gather(void) { MPI_Gather(out, count, type, in, count, type, 0, WORLD); }
static void scatter(void) { MPI_Scatter(out, count, type, in, count, type, 0, WORLD); }
static void all_gather(void) { MPI_Allgather(out, count, type, in, count, type, WORLD); }
static void all_to_all(void) { MPI_Alltoall(out, count, type, in, count, type, WORLD); }
static void gather_v(void) { MPI_Gatherv(out, count, type, in, counts, places, type, 0, WORLD); }
static void scatter_v(void) { MPI_Scatterv(out, counts, places, type, in, count, type, 0, WORLD); }
static void all_gather_v(void) { MPI_Allgatherv(out, count, type, in, counts, places, type, WORLD); }
static void all_to_all_v(void) { MPI_Alltoallv(out, counts, places, type, in, counts, places, type, WORLD); }

static void nonblocking_all_reduce(void) {
    MPI_Request request;
    MPI_Iallreduce(out, in, count, type, MPI_SUM, WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static void duplicate(void) {
    MPI_Comm made;
    MPI_Comm_dup(WORLD, &made);
    MPI_Comm_free(&made);
}

static void split(void) {
    MPI_Comm made;
    MPI_Comm_split(WORLD, rank % 2, -rank, &made);
    MPI_Comm_free(&made);
}

const Kernel collectives[] = {
    {"barrier", open_one, barrier, untouched},
    {"bcast", open_same, bcast, from_root},
    {"reduce", open_one, reduce, sum_at_root},
    {"allreduce", open_one, all_reduce, sum},
    {"iallreduce", open_one, nonblocking_all_reduce, sum},
    {"barrier-allreduce", open_one, barrier_all_reduce, sum},
    {"reducescatter", open_scatter, reduce_scatter, sum_scattered},
    {"scan", open_one, scan, sum_to_here},
    {"exscan", open_one, ex_scan, sum_before_here},
    {"gather", open_gather, gather, gathered_at_root},
    {"scatter", open_scatter, scatter, scattered},
    {"allgather", open_gather, all_gather, gathered},
    {"alltoall", open_all, all_to_all, transposed},
    {"gatherv", open_varying, gather_v, gathered_at_root, close_varying},
    {"scatterv", open_varying, scatter_v, scattered, close_varying},
    {"allgatherv", open_varying, all_gather_v, gathered, close_varying},
    {"alltoallv", open_varying, all_to_all_v, transposed, close_varying},
    {"dup", open_one, duplicate, untouched},
    {"split", open_one, split, untouched},
    {NULL},
};
