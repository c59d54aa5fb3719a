/* OneSidedKernels and FileWriteKernel. Rank 0 is the origin. Windows are allocated by MPI, which is the peers' fastest kind. */
#include "twin.h"

enum { PIECE_DOUBLES = 128 };

static MPI_Win window;
static MPI_File file;
static char *memory;
static long additions;

static void open_window(void) {
    allocate(count, count);
    MPI_Win_allocate(size, 1, MPI_INFO_NULL, WORLD, &memory, &window);
    for (long i = 0; i < count; i++) {
        if (width == 1) memory[i] = pattern(rank, i);
        else ((double *) memory)[i] = pattern(rank, i);
    }
    additions = 0;
    MPI_Win_lock_all(0, window);
    MPI_Win_sync(window);
}

static void close_window(void) { MPI_Win_unlock_all(window), MPI_Win_free(&window); }

static void put(void) {
    if (rank == 0) write_out(), MPI_Put(out, count, type, 1, 0, count, type, window), MPI_Win_flush(1, window);
}

static void get(void) {
    if (rank == 0) MPI_Get(in, count, type, 1, 0, count, type, window), MPI_Win_flush(1, window), read_in();
}

static int got(long i) { return rank == 0 ? pattern(1, i) : UNTOUCHED; }

/* Reads back what was put, before the first element is compared. */
static int was_put(long i) {
    if (i == 0) get();
    return rank == 0 ? pattern(0, i) : UNTOUCHED;
}

static long fetched, one = 1;

static void fetch_and_add(void) {
    if (rank == 0) MPI_Fetch_and_op(&one, &fetched, MPI_LONG, 1, 0, MPI_SUM, window), MPI_Win_flush(1, window);
    additions++;
}

static void open_counter(void) {
    open_window();
    memset(memory, 0, size);
    MPI_Win_sync(window);
}

static int counted(long i) {
    if (rank == 0 && fetched != additions - 1) fail("the counter missed an addition");
    return UNTOUCHED;
}

static void open_file(void) {
    MPI_Datatype piece, spread;
    allocate(count, count);
    int mode = MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE;
    if (MPI_File_open(WORLD, "written.bin", mode, MPI_INFO_NULL, &file) != MPI_SUCCESS) fail("cannot make a file");
    MPI_Type_contiguous(PIECE_DOUBLES, MPI_DOUBLE, &piece);
    MPI_Type_create_resized(piece, 0, ranks * PIECE_DOUBLES * 8, &spread);
    MPI_Type_commit(&spread);
    MPI_File_set_view(file, rank * PIECE_DOUBLES * 8, MPI_DOUBLE, spread, "native", MPI_INFO_NULL);
    MPI_Type_free(&piece), MPI_Type_free(&spread);
}

static void write_all(void) { write_out(), MPI_File_write_at_all(file, 0, out, count, type, MPI_STATUS_IGNORE); }

static int written(long i) {
    if (i == 0) MPI_File_read_at_all(file, 0, in, count, type, MPI_STATUS_IGNORE);
    return pattern(rank, i);
}

static void close_file(void) { MPI_File_close(&file); }

const Kernel one_sided[] = {
    {"put", open_window, put, was_put, close_window},
    {"get", open_window, get, got, close_window},
    {"fetchop", open_counter, fetch_and_add, counted, close_window},
    {"write", open_file, write_all, written, close_file},
    {NULL},
};
