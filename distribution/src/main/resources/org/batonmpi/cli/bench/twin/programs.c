/* HaloSolver and SampleSort. */
#include "twin.h"
#include <math.h>
#include <stdint.h>

enum { SWEEPS = 5000, SORTS = 5, SAMPLES = 64 };

static double total_heat(const double *grid, int rows, int side) {
    double mine = 0, all;
    for (long i = side; i < (long) (rows + 1) * side; i++) mine += grid[i];
    MPI_Allreduce(&mine, &all, 1, MPI_DOUBLE, MPI_SUM, WORLD);
    return all;
}

static void relax(const double *restrict from, double *restrict to, int row, int side) {
    int last = row + side - 1;
    to[row] = 0.25 * (from[row - side] + from[row + side] + from[last] + from[row + 1]);
    for (int i = row + 1; i < last; i++) to[i] = 0.25 * (from[i - side] + from[i + side] + from[i - 1] + from[i + 1]);
    to[last] = 0.25 * (from[last - side] + from[last + side] + from[last - 1] + from[row]);
}

void halo(int side) {
    int rows = side / ranks, up = (rank + ranks - 1) % ranks, down = (rank + 1) % ranks;
    double *grid = calloc((rows + 2L) * side, 8), *next = calloc((rows + 2L) * side, 8);
    for (int i = 0; i < rows * side; i++) grid[side + i] = pattern(rank, i) * (rank + 1);
    double before = total_heat(grid, rows, side);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        MPI_Sendrecv(grid + side, side, MPI_DOUBLE, up, 0, grid + (rows + 1) * side, side, MPI_DOUBLE, down, 0, WORLD,
                     MPI_STATUS_IGNORE);
        MPI_Sendrecv(grid + rows * side, side, MPI_DOUBLE, down, 1, grid, side, MPI_DOUBLE, up, 1, WORLD,
                     MPI_STATUS_IGNORE);
        for (int row = 1; row <= rows; row++) relax(grid, next, row * side, side);
        double *old = grid;
        grid = next, next = old;
    }
    if (fabs(total_heat(grid, rows, side) / before - 1) > 1e-9) fail("the solver lost heat");
}

/* Both twins use this radix sort, so that neither is timed on its standard library's. */
static void sort(int *keys, int length) {
    int *spare = malloc(length * sizeof(int) + 1);
    for (int shift = 0; shift < 32; shift += 8) {
        int starts[257] = {0};
        for (int i = 0; i < length; i++) starts[(keys[i] >> shift & 255) + 1]++;
        for (int digit = 0; digit < 256; digit++) starts[digit + 1] += starts[digit];
        for (int i = 0; i < length; i++) spare[starts[keys[i] >> shift & 255]++] = keys[i];
        int *old = keys;
        keys = spare, spare = old;
    }
    free(spare);
}

static long total_of(const int *keys, int length) {
    long mine = 0, all;
    for (int i = 0; i < length; i++) mine += keys[i];
    MPI_Allreduce(&mine, &all, 1, MPI_LONG, MPI_SUM, WORLD);
    return all;
}

static void sort_once(int *keys, int length) {
    int samples[ranks * SAMPLES], sent[ranks], sent_at[ranks], got[ranks], got_at[ranks], total = 0;
    long before = total_of(keys, length);
    MPI_Allgather(keys, SAMPLES, MPI_INT, samples, SAMPLES, MPI_INT, WORLD);
    sort(samples, ranks * SAMPLES);
    sort(keys, length);
    for (int r = 0, at = 0; r < ranks; r++) {
        sent_at[r] = at;
        while (at < length && (r == ranks - 1 || keys[at] < samples[(r + 1) * SAMPLES])) at++;
        sent[r] = at - sent_at[r];
    }
    MPI_Alltoall(sent, 1, MPI_INT, got, 1, MPI_INT, WORLD);
    for (int r = 0; r < ranks; r++) got_at[r] = total, total += got[r];
    int *mine = malloc(total * sizeof(int) + 1);
    MPI_Alltoallv(keys, sent, sent_at, MPI_INT, mine, got, got_at, MPI_INT, WORLD);
    sort(mine, total);
    for (int i = 0, least = rank == 0 ? 0 : samples[rank * SAMPLES]; i < total; least = mine[i++]) {
        if (mine[i] < least) fail("the keys are out of order");
    }
    if (total_of(mine, total) != before) fail("the sort lost keys");
    free(mine);
}

void sample_sort(int keys_per_rank) {
    int *keys = malloc(keys_per_rank * sizeof(int));
    uint64_t state = rank + 1;
    for (int round = 0; round < SORTS; round++) {
        for (int i = 0; i < keys_per_rank; i++) {
            state = state * 6364136223846793005u + 1442695040888963407u;
            keys[i] = state >> 33;
        }
        sort_once(keys, keys_per_rank);
    }
}
