#include "program.h"

enum { PAIRS = 32000, ROWS = 1000, COLUMNS_PER_RANK = 40 };

static int min(int a, int b) { return a < b ? a : b; }

static void invent(char *bases, int length, long seed) {
    for (int i = 0; i < length; i++) bases[i] = random_bits(seed * ROWS + i) % 4;
}

static int advance(int *row, const char *strip, int columns, char base, int first) {
    int diagonal = row[0], left = first;
    row[0] = first;
    for (int column = 0; column < columns; column++) {
        int above = row[column + 1], changed = diagonal + min(1, strip[column] ^ base);
        left = min(left + 1, min(above + 1, changed));
        row[column + 1] = left;
        diagonal = above;
    }
    return left;
}

static long align(const char *down, const char *strip, int columns, int stage, int stages) {
    int row[columns + 1];
    for (int column = 0; column <= columns; column++) row[column] = stage * columns + column;
    long sum = 0;
    for (int i = 0; i < ROWS; i++) {
        int edge = i + 1;
        if (stage > 0) MPI_Recv(&edge, 1, MPI_INT, stage - 1, 0, WORLD, MPI_STATUS_IGNORE);
        edge = advance(row, strip, columns, down[i], edge);
        sum += edge;
        if (stage < stages - 1) MPI_Send(&edge, 1, MPI_INT, stage + 1, 0, WORLD);
    }
    return sum;
}

int main(int argc, char **argv) {
    start(argc, argv);
    int columns = ranks * COLUMNS_PER_RANK;
    char down[ROWS], across[columns], strip[COLUMNS_PER_RANK];
    long score = 0, checksum = 0;
    for (int pair = 0, pairs = scaled(PAIRS); pair < pairs; pair++) {
        if (rank == 0) invent(down, ROWS, 2L * pair), invent(across, columns, 2L * pair + 1);
        MPI_Bcast(down, ROWS, MPI_BYTE, 0, WORLD);
        MPI_Scatter(across, COLUMNS_PER_RANK, MPI_BYTE, strip, COLUMNS_PER_RANK, MPI_BYTE, 0, WORLD);
        score = align(down, strip, COLUMNS_PER_RANK, rank, ranks);
        MPI_Bcast(&score, 1, MPI_LONG, ranks - 1, WORLD);
        checksum += score;
    }
    if (rank == 0 && align(down, across, columns, 0, 1) != score) fail("one rank alone finds other distances");
    return finish(checksum % MODULUS);
}
