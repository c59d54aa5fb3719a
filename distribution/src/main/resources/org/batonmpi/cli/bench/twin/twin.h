/* The C twin of the warm cases. Each file mirrors the classes of org.batonmpi.cli.bench.rank that it names. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define UNTOUCHED 0
#define ANYTHING (-1)
#define LINE_BYTES 64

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
extern long out_length, in_length;

/* What a rank sends in an element of `out`. */
int pattern(int sender, long element);
void allocate(long out_elements, long in_elements);
void fail(const char *reason);

extern const Kernel point_to_point[], collectives[], one_sided[];

/* Toucher. Its functions are inline, as they come to be in Java. */
extern int increment;
extern volatile long sink;

static inline void write_lines(char *memory, long elements) {
    long bytes = elements * width;
    int added = increment;
    if (width == 1) for (long i = 0; i < bytes; i += LINE_BYTES) memory[i] += added;
    else for (long i = 0; i < bytes; i += LINE_BYTES) *(double *) (memory + i) += added;
}

static inline void read_lines(const char *memory, long elements) {
    long sum = 0;
    for (long i = 0; i < elements * width; i += LINE_BYTES) sum += memory[i];
    sink = sum;
}

static inline void write_out(void) { write_lines(out, out_length); }
static inline void read_in(void) { read_lines(in, in_length); }
