#include "program.h"

enum { FILLS = 800, TURNS = 100, FEWEST = 12500, MOST = 37500, MONITORED = 64 };

static double *positions, *momenta, *spare;
static int count;

static void inject(int fill) {
    long bunch = (long) fill * ranks + rank;
    count = FEWEST + random_bits(bunch) % (MOST - FEWEST);
    for (int i = 0; i < count; i++) {
        positions[i] = fraction(2 * (bunch * MOST + i)) - 0.5;
        momenta[i] = fraction(2 * (bunch * MOST + i) + 1) - 0.5;
    }
}

static void focus(double angle) {
    double cosine = cos(angle), sine = sin(angle);
    for (int i = 0; i < count; i++) {
        double position = positions[i], momentum = momenta[i];
        positions[i] = cosine * position + sine * momentum;
        momenta[i] = cosine * momentum - sine * position;
    }
}

static double *pass(double *values, int leaving) {
    double *arrived = spare;
    MPI_Status status;
    MPI_Sendrecv(values, leaving, MPI_DOUBLE, (rank + 1) % ranks, 0, arrived, MOST, MPI_DOUBLE, (rank + ranks - 1) % ranks, 0,
                 WORLD, &status);
    MPI_Get_count(&status, MPI_DOUBLE, &count);
    spare = values;
    return arrived;
}

static double go_round(int turn) {
    double angles[ranks], seen[ranks * MONITORED], spread = 0;
    for (int sector = 0; rank == 0 && sector < ranks; sector++) angles[sector] = fraction((long) turn * ranks + sector);
    MPI_Bcast(angles, ranks, MPI_DOUBLE, 0, WORLD);
    for (int hop = 0; hop < ranks; hop++) {
        focus(angles[rank]);
        int leaving = count;
        positions = pass(positions, leaving);
        momenta = pass(momenta, leaving);
    }
    MPI_Gather(positions, MONITORED, MPI_DOUBLE, seen, MONITORED, MPI_DOUBLE, 0, WORLD);
    for (int i = 0; rank == 0 && i < ranks * MONITORED; i++) spread += seen[i] * seen[i];
    return spread;
}

static double emittance(void) {
    double sum = 0;
    for (int i = 0; i < count; i++) sum += positions[i] * positions[i] + momenta[i] * momenta[i];
    return sum;
}

int main(int argc, char **argv) {
    start(argc, argv);
    positions = calloc(MOST, sizeof(double));
    momenta = calloc(MOST, sizeof(double));
    spare = calloc(MOST, sizeof(double));
    double checksum = 0;
    for (int fill = 0, fills = scaled(FILLS); fill < fills; fill++) {
        inject(fill);
        double before = emittance();
        for (int turn = 0; turn < TURNS; turn++) checksum += go_round(turn);
        if (!(fabs(emittance() / before - 1) < 1e-9)) fail("the bunch came back changed");
    }
    return finish(checksum);
}
