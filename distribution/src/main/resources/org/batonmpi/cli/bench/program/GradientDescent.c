#include "program.h"

enum { STEPS = 14000, WEIGHTS = 250000 };
static const double RATE = 0.001;

static double samples[WEIGHTS], weights[WEIGHTS], gradient[WEIGHTS], total[WEIGHTS];

static double sample(int owner, int i) { return fraction((long) owner * WEIGHTS + i); }

static double check(int steps) {
    double closed = 1 - pow(1 - RATE, steps), checksum = 0;
    for (int i = 0; i < WEIGHTS; i++) {
        double mean = 0;
        for (int owner = 0; owner < ranks; owner++) mean += sample(owner, i) / ranks;
        if (!(fabs(weights[i] - closed * mean) < 1e-9)) fail("a weight is wrong");
        checksum += weights[i];
    }
    return checksum;
}

int main(int argc, char **argv) {
    start(argc, argv);
    int steps = scaled(STEPS);
    double rate = RATE / ranks;
    for (int i = 0; i < WEIGHTS; i++) samples[i] = sample(rank, i);
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < WEIGHTS; i++) gradient[i] = weights[i] - samples[i];
        MPI_Allreduce(gradient, total, WEIGHTS, MPI_DOUBLE, MPI_SUM, WORLD);
        for (int i = 0; i < WEIGHTS; i++) weights[i] -= rate * total[i];
    }
    return finish(check(steps));
}
