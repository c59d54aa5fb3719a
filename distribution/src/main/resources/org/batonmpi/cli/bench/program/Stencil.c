#include "program.h"

enum { SWEEPS = 1000000, SWEEPS_PER_PULSE = 100, SIDE = 64, WIDTH = SIDE + 2 };

static MPI_Comm torus;
static MPI_Datatype column;
static int west, east, north, south;

static int at(int row, int across) { return row * WIDTH + across; }

static void exchange_halos(double *tile) {
    MPI_Request requests[8];
    MPI_Irecv(tile + at(1, 0), 1, column, west, 0, torus, &requests[0]);
    MPI_Irecv(tile + at(1, SIDE + 1), 1, column, east, 1, torus, &requests[1]);
    MPI_Irecv(tile + at(0, 1), SIDE, MPI_DOUBLE, north, 2, torus, &requests[2]);
    MPI_Irecv(tile + at(SIDE + 1, 1), SIDE, MPI_DOUBLE, south, 3, torus, &requests[3]);
    MPI_Isend(tile + at(1, SIDE), 1, column, east, 0, torus, &requests[4]);
    MPI_Isend(tile + at(1, 1), 1, column, west, 1, torus, &requests[5]);
    MPI_Isend(tile + at(SIDE, 1), SIDE, MPI_DOUBLE, south, 2, torus, &requests[6]);
    MPI_Isend(tile + at(1, 1), SIDE, MPI_DOUBLE, north, 3, torus, &requests[7]);
    MPI_Waitall(8, requests, MPI_STATUSES_IGNORE);
}

static double relax(const double *from, double *to) {
    double change = 0;
    for (int row = 1; row <= SIDE; row++) {
        for (int i = at(row, 1); i <= at(row, SIDE); i++) {
            double old = from[i], value = 0.2 * (old + from[i - 1] + from[i + 1] + from[i - WIDTH] + from[i + WIDTH]);
            to[i] = value;
            change += (value - old) * (value - old);
        }
    }
    return change;
}

static double heat(const double *tile) {
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++) sum += tile[at(1 + i / SIDE, 1 + i % SIDE)];
    return sum;
}

int main(int argc, char **argv) {
    start(argc, argv);
    int dimensions[2] = {0, 0}, pulses = 0;
    MPI_Dims_create(ranks, 2, dimensions);
    MPI_Cart_create(WORLD, 2, dimensions, (int[]) {1, 1}, 0, &torus);
    MPI_Cart_shift(torus, 0, 1, &west, &east);
    MPI_Cart_shift(torus, 1, 1, &north, &south);
    MPI_Type_vector(SIDE, 1, WIDTH, MPI_DOUBLE, &column);
    MPI_Type_commit(&column);
    double *tile = calloc(WIDTH * WIDTH, sizeof(double)), *next = calloc(WIDTH * WIDTH, sizeof(double)), change = 0;
    for (int sweep = 0, sweeps = scaled(SWEEPS); sweep < sweeps; sweep++) {
        if (sweep % SWEEPS_PER_PULSE == 0) {
            int spot = random_bits(31L * pulses++ + rank);
            tile[at(1 + spot % SIDE, 1 + spot / SIDE % SIDE)] += 1;
        }
        exchange_halos(tile);
        change += relax(tile, next);
        double *old = tile;
        tile = next;
        next = old;
    }
    double totals[] = {heat(tile), change};
    MPI_Allreduce(MPI_IN_PLACE, totals, 2, MPI_DOUBLE, MPI_SUM, torus);
    if (!(fabs(totals[0] / pulses / ranks - 1) < 1e-8)) fail("heat was not conserved");
    return finish(totals[1]);
}
