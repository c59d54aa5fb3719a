#include "program.h"

enum { STEPS = 40000, ROWS = 16, COLUMNS = 32, WIDTH = COLUMNS + 2, CELLS = (ROWS + 2) * WIDTH };
static const double DIFFUSION = 4, TOLERANCE = 1e-20;

static double edge[WIDTH], halo[WIDTH], residual[CELLS], direction[CELLS], product[CELLS];
static int above, below;

static double sum(double mine) {
    double total;
    MPI_Allreduce(&mine, &total, 1, MPI_DOUBLE, MPI_SUM, WORLD);
    return total;
}

static void shift(int sent_row, int to, int received_row, int from) {
    memcpy(edge, direction + sent_row * WIDTH, sizeof edge);
    MPI_Sendrecv(edge, WIDTH, MPI_DOUBLE, to, 0, halo, WIDTH, MPI_DOUBLE, from, 0, WORLD, MPI_STATUS_IGNORE);
    if (from != MPI_PROC_NULL) memcpy(direction + received_row * WIDTH, halo, sizeof halo);
}

static double multiply(void) {
    shift(1, above, ROWS + 1, below);
    shift(ROWS, below, 0, above);
    double dot = 0;
    for (int row = 1; row <= ROWS; row++) {
        for (int i = row * WIDTH + 1; i <= row * WIDTH + COLUMNS; i++) {
            double around = direction[i - 1] + direction[i + 1] + direction[i - WIDTH] + direction[i + WIDTH];
            product[i] = (1 + 4 * DIFFUSION) * direction[i] - DIFFUSION * around;
            dot += direction[i] * product[i];
        }
    }
    return sum(dot);
}

static double advance(double *solution, double distance) {
    double norm = 0;
    for (int i = WIDTH; i < CELLS - WIDTH; i++) {
        solution[i] += distance * direction[i];
        residual[i] -= distance * product[i];
        norm += residual[i] * residual[i];
    }
    return sum(norm);
}

static void turn(double weight) {
    for (int i = WIDTH; i < CELLS - WIDTH; i++) direction[i] = residual[i] + weight * direction[i];
}

static double *solve(const double *right_side) {
    double *solution = calloc(CELLS, sizeof(double));
    memcpy(residual, right_side, sizeof residual);
    memcpy(direction, right_side, sizeof direction);
    double norm = advance(solution, 0);
    while (norm > TOLERANCE) {
        double next_norm = advance(solution, norm / multiply());
        turn(next_norm / norm);
        norm = next_norm;
    }
    return solution;
}

static double check(const double *solution, const double *right_side) {
    memcpy(direction, solution, sizeof direction);
    double energy = multiply();
    for (int i = WIDTH; i < CELLS - WIDTH; i++) {
        if (!(fabs(product[i] - right_side[i]) < 1e-8)) fail("the solution does not satisfy the equation");
    }
    return energy;
}

int main(int argc, char **argv) {
    start(argc, argv);
    above = rank == 0 ? MPI_PROC_NULL : rank - 1;
    below = rank == ranks - 1 ? MPI_PROC_NULL : rank + 1;
    double *heat = calloc(CELLS, sizeof(double)), checksum = 0;
    for (int step = 0, steps = scaled(STEPS); step < steps; step++) {
        int spot = random_bits(31L * step + rank);
        heat[(1 + spot % ROWS) * WIDTH + 1 + spot / ROWS % COLUMNS] += 1;
        double *next = solve(heat);
        checksum += check(next, heat);
        free(heat);
        heat = next;
    }
    return finish(checksum);
}
