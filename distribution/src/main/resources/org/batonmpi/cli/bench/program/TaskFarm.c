#include "program.h"

enum { TASKS = 8000000, LONGEST = 48, WORK = 1, ANSWER = 2, STOP = 3 };

static int assign(int worker, int task, int tasks) {
    int numbers[LONGEST], length = task < tasks ? 1 + random_bits(task) % LONGEST : 0, greatest = 0;
    for (int i = 0; i < length; i++) {
        numbers[i] = random_bits((long) task * LONGEST + i);
        greatest = numbers[i] > greatest ? numbers[i] : greatest;
    }
    MPI_Send(numbers, length, MPI_INT, worker, task < tasks ? WORK : STOP, WORLD);
    return greatest;
}

static long manage(int tasks) {
    int greatest[ranks], next = 0;
    for (int worker = 1; worker < ranks; worker++) greatest[worker] = assign(worker, next++, tasks);
    long checksum = 0;
    for (int done = 0; done < tasks; done++) {
        MPI_Status status;
        int answer[LONGEST], length;
        MPI_Probe(MPI_ANY_SOURCE, ANSWER, WORLD, &status);
        MPI_Get_count(&status, MPI_INT, &length);
        int worker = status.MPI_SOURCE;
        MPI_Recv(answer, length, MPI_INT, worker, ANSWER, WORLD, MPI_STATUS_IGNORE);
        if (answer[length - 1] != greatest[worker]) fail("a worker gave a wrong answer");
        for (int i = 0; i < length; i++) checksum += answer[i];
        greatest[worker] = assign(worker, next++, tasks);
    }
    return checksum;
}

static void work(void) {
    while (1) {
        MPI_Status status;
        int numbers[LONGEST], length, found = 1;
        MPI_Probe(0, MPI_ANY_TAG, WORLD, &status);
        MPI_Get_count(&status, MPI_INT, &length);
        MPI_Recv(numbers, length, MPI_INT, 0, status.MPI_TAG, WORLD, MPI_STATUS_IGNORE);
        if (status.MPI_TAG == STOP) return;
        for (int i = 1; i < length; i++) {
            if (numbers[i] > numbers[found - 1]) numbers[found++] = numbers[i];
        }
        MPI_Send(numbers, found, MPI_INT, 0, ANSWER, WORLD);
    }
}

int main(int argc, char **argv) {
    start(argc, argv);
    long checksum = 0;
    if (rank == 0) checksum = manage(scaled(TASKS));
    else work();
    return finish(checksum % MODULUS);
}
