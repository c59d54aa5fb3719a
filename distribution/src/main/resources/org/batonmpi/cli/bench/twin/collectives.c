/* CollectiveKernels. The size is that of one rank's share, and rank 0 is the root. */
#include "twin.h"

static int *counts, *places;

static void open_one(void) { allocate(count, count); }
static void open_same(void) { allocate(-1, count); }
static void open_gather(void) { allocate(count, (long) ranks * count); }
static void open_scatter(void) { allocate((long) ranks * count, count); }
static void open_all(void) { allocate((long) ranks * count, (long) ranks * count); }

static void lay_out(void) {
    counts = malloc(ranks * sizeof(int));
    places = malloc(ranks * sizeof(int));
    for (int r = 0; r < ranks; r++) counts[r] = count, places[r] = r * count;
}

static void open_gather_v(void) { open_gather(), lay_out(); }
static void open_scatter_v(void) { open_scatter(), lay_out(); }
static void open_all_v(void) { open_all(), lay_out(); }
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
static int scattered(long i) { return pattern(0, (long) rank * count + i); }
static int transposed(long i) { return pattern(i / count, (long) rank * count + i % count); }

static void write_at_root(void) { if (rank == 0) write_out(); }
static void read_at_root(void) { if (rank == 0) read_in(); }
static void read_at_others(void) { if (rank != 0) read_in(); }

static void barrier(void) { MPI_Barrier(WORLD); }
static void bcast(void) { write_at_root(), MPI_Bcast(in, count, type, 0, WORLD), read_at_others(); }
static void reduce(void) { write_out(), MPI_Reduce(out, in, count, type, MPI_SUM, 0, WORLD), read_at_root(); }
static void all_reduce(void) { write_out(), MPI_Allreduce(out, in, count, type, MPI_SUM, WORLD), read_in(); }
static void barrier_all_reduce(void) { barrier(), all_reduce(); }
static void reduce_scatter(void) { write_out(), MPI_Reduce_scatter_block(out, in, count, type, MPI_SUM, WORLD), read_in(); }
static void scan(void) { write_out(), MPI_Scan(out, in, count, type, MPI_SUM, WORLD), read_in(); }
static void ex_scan(void) { write_out(), MPI_Exscan(out, in, count, type, MPI_SUM, WORLD), read_at_others(); }
static void gather(void) { write_out(), MPI_Gather(out, count, type, in, count, type, 0, WORLD), read_at_root(); }
static void scatter(void) { write_at_root(), MPI_Scatter(out, count, type, in, count, type, 0, WORLD), read_in(); }
static void all_gather(void) { write_out(), MPI_Allgather(out, count, type, in, count, type, WORLD), read_in(); }
static void all_to_all(void) { write_out(), MPI_Alltoall(out, count, type, in, count, type, WORLD), read_in(); }
static void gather_v(void) { write_out(), MPI_Gatherv(out, count, type, in, counts, places, type, 0, WORLD), read_at_root(); }
static void scatter_v(void) { write_at_root(), MPI_Scatterv(out, counts, places, type, in, count, type, 0, WORLD), read_in(); }
static void all_gather_v(void) { write_out(), MPI_Allgatherv(out, count, type, in, counts, places, type, WORLD), read_in(); }
static void all_to_all_v(void) { write_out(), MPI_Alltoallv(out, counts, places, type, in, counts, places, type, WORLD), read_in(); }

static void nonblocking_all_reduce(void) {
    MPI_Request request;
    write_out();
    MPI_Iallreduce(out, in, count, type, MPI_SUM, WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    read_in();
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
    {"gatherv", open_gather_v, gather_v, gathered_at_root, close_varying},
    {"scatterv", open_scatter_v, scatter_v, scattered, close_varying},
    {"allgatherv", open_gather_v, all_gather_v, gathered, close_varying},
    {"alltoallv", open_all_v, all_to_all_v, transposed, close_varying},
    {"dup", open_one, duplicate, untouched},
    {"split", open_one, split, untouched},
    {NULL},
};
