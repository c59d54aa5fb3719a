#include "program.h"

enum { FRAMES = 110000, READINGS = 100001, MASK = 1023 };

static int frame[READINGS], totals[READINGS], part[READINGS];

static int accumulate(int length) {
    int sum = 0;
    for (int i = 0; i < length; i++) part[i] = sum += part[i];
    return sum;
}

int main(int argc, char **argv) {
    start(argc, argv);
    int counts[ranks], starts[ranks];
    for (int r = 0; r < ranks; r++) {
        starts[r] = r * READINGS / ranks;
        counts[r] = (r + 1) * READINGS / ranks - starts[r];
    }
    for (int i = 0; i < READINGS; i++) frame[i] = random_bits(i) & MASK;
    long checksum = 0;
    for (int step = 0, steps = scaled(FRAMES), length = counts[rank]; step < steps; step++) {
        if (rank == 0) {
            for (int i = 0; i < READINGS; i++) frame[i] = (frame[i] + (totals[i] >> 3)) & MASK;
        }
        MPI_Scatterv(frame, counts, starts, MPI_INT, part, length, MPI_INT, 0, WORLD);
        int mine = accumulate(length), up_to_here;
        MPI_Scan(&mine, &up_to_here, 1, MPI_INT, MPI_SUM, WORLD);
        for (int i = 0, offset = up_to_here - mine; i < length; i++) part[i] += offset;
        MPI_Gatherv(part, length, MPI_INT, totals, counts, starts, MPI_INT, 0, WORLD);
        checksum += totals[random_bits(step) % READINGS];
    }
    for (int i = 0; rank == 0 && i < READINGS; i++) {
        if (totals[i] != frame[i] + (i == 0 ? 0 : totals[i - 1])) fail("a total is wrong");
    }
    return finish(checksum % MODULUS);
}
