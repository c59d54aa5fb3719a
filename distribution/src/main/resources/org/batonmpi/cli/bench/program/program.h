/* Stopwatch and Inputs. Each program here is the twin of the class of its name in org.batonmpi.cli.bench.program. */
#include <math.h>
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define MODULUS 1000003

static int rank, ranks;
static double started, scale;

static inline void start(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    started = MPI_Wtime();
    scale = argc > 1 ? atof(argv[1]) : 1;
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &ranks);
}

static inline int finish(double checksum) {
    printf("finished %d %.9f %.17g\n", rank, MPI_Wtime() - started, checksum);
    fflush(stdout);
    return MPI_Finalize();
}

static inline void fail(const char *reason) {
    fprintf(stderr, "rank %d: %s\n", rank, reason);
    MPI_Abort(WORLD, 1);
}

static inline int scaled(int steps) { return steps * scale < 1 ? 1 : (int) (steps * scale); }

static inline int random_bits(int64_t seed) {
    uint64_t mixed = (uint64_t) (seed + 1) * 0x9E3779B97F4A7C15u;
    return (int) (((mixed ^ (mixed >> 32)) * 0xD6E8FEB86659FD93u) >> 33);
}

static inline double fraction(int64_t seed) { return random_bits(seed) / 0x1p31; }
