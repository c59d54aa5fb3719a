/* RankMain, Sampler and Kernel. Arguments: warm-up ms, measuring ms, then cases as name:bytes, with anything after. */
#include "twin.h"
#include <time.h>

enum { BATCHES = 15, MIN_BATCHES = 3, MAX_BATCHES = 1000 };

int rank, ranks, count, width, operations, increment;
long size;
MPI_Datatype type;
char *out, *in;
long out_length, in_length;
volatile long sink;

int pattern(int sender, long element) { return (element * 7 + sender * 13) % 101 + 1; }

void fail(const char *reason) {
    fprintf(stderr, "rank %d: %s\n", rank, reason);
    MPI_Abort(WORLD, 1);
}

static char *aligned(long elements) {
    void *memory = NULL;
    if (posix_memalign(&memory, 4096, elements * width + 1) != 0) fail("out of memory");
    return memory;
}

/* With a negative `out_elements`, the two buffers are one. */
void allocate(long out_elements, long in_elements) {
    in = aligned(in_length = in_elements);
    out = out_elements < 0 ? in : aligned(out_elements);
    out_length = out_elements < 0 ? in_elements : out_elements;
}

static void fill(void) {
    memset(in, UNTOUCHED, in_length * width);
    for (long i = 0; i < out_length; i++) {
        if (width == 1) out[i] = pattern(rank, i);
        else ((double *) out)[i] = pattern(rank, i);
    }
    MPI_Barrier(WORLD);
}

static void check(const Kernel *kernel) {
    increment = 0;
    fill();
    kernel->step();
    MPI_Barrier(WORLD);
    for (long i = 0; i < in_length; i++) {
        int expected = kernel->expected(i);
        if (expected != ANYTHING && expected != (width == 1 ? in[i] : ((double *) in)[i])) fail("wrong payload");
    }
}

static double now_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

/* Every rank learns the slowest rank's time, so all take the same decisions. */
static double batch(const Kernel *kernel, long steps) {
    double start = now_ns(), slowest;
    for (long i = 0; i < steps; i++) kernel->step();
    double elapsed = now_ns() - start;
    MPI_Allreduce(&elapsed, &slowest, 1, MPI_DOUBLE, MPI_MAX, WORLD);
    return slowest;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double measure(const Kernel *kernel, double warm_ns, double measure_ns) {
    double samples[MAX_BATCHES], spent = 0;
    long steps = 1;
    int taken = 0;
    do {
        double elapsed = batch(kernel, steps), fitting = steps * measure_ns / BATCHES / elapsed;
        spent += elapsed;
        steps = fitting < 1 ? 1 : fitting > 4 * steps ? 4 * steps : (long) fitting;
    } while (spent < warm_ns);
    for (spent = 0; taken < MIN_BATCHES || (spent < measure_ns && taken < MAX_BATCHES); taken++) {
        spent += samples[taken] = batch(kernel, steps);
    }
    qsort(samples, taken, sizeof(double), ascending);
    return samples[taken / 2] / steps / operations / 1e3;
}

static const Kernel *find(const char *name) {
    const Kernel *tables[] = {point_to_point, collectives, one_sided};
    for (int t = 0; t < 3; t++) {
        for (const Kernel *kernel = tables[t]; kernel->name; kernel++) {
            if (!strcmp(kernel->name, name)) return kernel;
        }
    }
    fail("no such case");
    return NULL;
}

static double run(const char *name, double warm_ns, double measure_ns) {
    if (!strcmp(name, "start")) return 0;
    const Kernel *kernel = find(name);
    width = size % 8 ? 1 : 8;
    type = size % 8 ? MPI_BYTE : MPI_DOUBLE;
    count = size / width;
    operations = increment = 1;
    kernel->open();
    fill();
    double micros = measure(kernel, warm_ns, measure_ns);
    check(kernel);
    if (kernel->close) kernel->close();
    if (out != in) free(out);
    free(in);
    return micros;
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &ranks);
    for (int i = 3; i < argc; i++) {
        char name[32];
        if (sscanf(argv[i], "%31[^:]:%ld", name, &size) != 2) fail("a case is name:bytes");
        double value = run(name, atof(argv[1]) * 1e6, atof(argv[2]) * 1e6);
        if (rank == 0) printf("result %s %g\n", argv[i], value), fflush(stdout);
    }
    return MPI_Finalize();
}
