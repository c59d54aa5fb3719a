#include "program.h"

enum { STEPS = 15000, ORDER = 880 };

static double element(int down, int across) { return down * ORDER + across; }

static void transpose(const double *from, double *to, int side) {
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) to[row * side + column] = from[column * side + row] + 1;
    }
}

int main(int argc, char **argv) {
    start(argc, argv);
    int steps = scaled(STEPS), side = ORDER / ranks, block = side * side, length = ranks * block;
    double *matrix = calloc(length, sizeof(double)), *turned = calloc(length, sizeof(double)), checksum = 0;
    for (int i = 0; i < length; i++) matrix[i] = element(rank * side + i % block / side, i / block * side + i % side);
    for (int step = 0; step < steps; step++) {
        for (int first = 0; first < length; first += block) transpose(matrix + first, turned + first, side);
        MPI_Alltoall(turned, block, MPI_DOUBLE, matrix, block, MPI_DOUBLE, WORLD);
    }
    for (int i = 0; i < length; i++) {
        int row = rank * side + i % block / side, column = i / block * side + i % side;
        if (matrix[i] != steps + (steps % 2 == 0 ? element(row, column) : element(column, row))) fail("an element is wrong");
        checksum += matrix[i];
    }
    return finish(fmod(checksum, MODULUS));
}
