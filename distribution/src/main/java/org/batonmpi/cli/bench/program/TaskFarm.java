package org.batonmpi.cli.bench.program;

import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Status;

/** Rank 0 hands out lists of numbers, and a worker answers each with its running maxima. Both probe for a message's length. */
public final class TaskFarm {
    private static final int TASKS = 8_000_000;
    private static final int LONGEST = 48;
    private static final int WORK = 1;
    private static final int ANSWER = 2;
    private static final int STOP = 3;

    private TaskFarm() {}

    /** Runs one rank. */
    public static void main(String[] launched) throws MPIException {
        String[] args = MPI.Init(launched);
        Stopwatch stopwatch = new Stopwatch();
        int rank = MPI.COMM_WORLD.getRank();
        long checksum = 0;
        if (rank == 0) {
            checksum = manage(MPI.COMM_WORLD, Inputs.scaled(TASKS, args));
        } else {
            work(MPI.COMM_WORLD);
        }
        stopwatch.report(rank, (double) (checksum % Inputs.MODULUS));
        MPI.Finalize();
    }

    private static long manage(Intracomm world, int tasks) throws MPIException {
        int[] greatest = new int[world.getSize()];
        int next = 0;
        for (int worker = 1; worker < greatest.length; worker++) {
            greatest[worker] = assign(world, worker, next++, tasks);
        }
        long checksum = 0;
        for (int done = 0; done < tasks; done++) {
            Status status = world.probe(MPI.ANY_SOURCE, ANSWER);
            int worker = status.getSource();
            int[] answer = new int[status.getCount(MPI.INT)];
            world.recv(answer, answer.length, MPI.INT, worker, ANSWER);
            if (answer[answer.length - 1] != greatest[worker]) {
                throw new IllegalStateException("worker " + worker + " gave a wrong answer");
            }
            for (int value : answer) {
                checksum += value;
            }
            greatest[worker] = assign(world, worker, next++, tasks);
        }
        return checksum;
    }

    /** Sends a task and returns its greatest number, or stops the worker if no task is left. */
    private static int assign(Intracomm world, int worker, int task, int tasks) throws MPIException {
        int[] numbers = new int[task < tasks ? 1 + Inputs.random(task) % LONGEST : 0];
        int greatest = 0;
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = Inputs.random((long) task * LONGEST + i);
            greatest = Math.max(greatest, numbers[i]);
        }
        world.send(numbers, numbers.length, MPI.INT, worker, task < tasks ? WORK : STOP);
        return greatest;
    }

    private static void work(Intracomm world) throws MPIException {
        while (true) {
            Status status = world.probe(0, MPI.ANY_TAG);
            int[] numbers = new int[status.getCount(MPI.INT)];
            world.recv(numbers, numbers.length, MPI.INT, 0, status.getTag());
            if (status.getTag() == STOP) {
                return;
            }
            int found = 1;
            for (int i = 1; i < numbers.length; i++) {
                if (numbers[i] > numbers[found - 1]) {
                    numbers[found++] = numbers[i];
                }
            }
            world.send(numbers, found, MPI.INT, 0, ANSWER);
        }
    }
}
