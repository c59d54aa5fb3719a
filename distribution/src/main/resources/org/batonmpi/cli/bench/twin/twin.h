/* The C twin of `baton bench`. Each file mirrors the classes of org.batonmpi.cli.bench.rank that it names. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define UNTOUCHED 0
#define ANYTHING (-1)

/* One timed operation. `expected` gives what a step leaves in an element of `in`. */
typedef struct {
    const char *name;
    void (*open)(void);
    void (*step)(void);
    int (*expected)(long element);
    void (*close)(void);
} Kernel;

extern int rank, ranks;

/* The case under way: its size, the elements of one message, its buffers, and the operations in a step. */
extern long size;
extern int count, width, operations;
extern MPI_Datatype type;
extern char *out, *in;

/* What a rank sends in an element of `out`. */
int pattern(int sender, long element);
void allocate(long out_elements, long in_elements);
void fail(const char *reason);

extern const Kernel point_to_point[], collectives[], one_sided[];
void halo(int side);
void sample_sort(int keys_per_rank);
