package org.batonmpi.cli.demo;

import java.util.Arrays;

/** Some rows of a square plate whose top edge is hot, with a halo row above and below them. */
public final class Plate {
    /** Cells along each side. */
    public static final int SIZE = 192;

    private static final double HOT = 100;

    private double[][] now;
    private double[][] next;

    /** Makes the rows from {@code first} up to {@code end}. Each starts with heat, so that every halo matters. */
    Plate(int first, int end) {
        now = new double[end - first + 2][SIZE];
        next = new double[end - first + 2][SIZE];
        for (int row = first; row < end; row++) {
            for (int column = 1; column < SIZE - 1; column++) {
                now[row - first + 1][column] = (row * 31 + column * 17) % 50;
            }
        }
        if (first == 0) {
            Arrays.fill(now[0], HOT);
            Arrays.fill(next[0], HOT);
        }
    }

    /** Returns the number of rows, without the halos. */
    int rows() {
        return now.length - 2;
    }

    /** Returns a row, counting from 1. Rows 0 and {@code rows() + 1} are the halos. */
    double[] row(int index) {
        return now[index];
    }

    /** Returns the cells, row after row, without the halos. */
    double[] cells() {
        double[] cells = new double[rows() * SIZE];
        for (int row = 0; row < rows(); row++) {
            System.arraycopy(now[row + 1], 0, cells, row * SIZE, SIZE);
        }
        return cells;
    }

    /** Advances one time step. */
    void step() {
        for (int row = 1; row <= rows(); row++) {
            diffuse(now[row - 1], now[row], now[row + 1], next[row]);
        }
        double[][] old = now;
        now = next;
        next = old;
    }

    private static void diffuse(double[] above, double[] row, double[] below, double[] into) {
        for (int i = 1; i < SIZE - 1; i++) {
            into[i] = 0.2 * (row[i] + above[i] + below[i] + row[i - 1] + row[i + 1]);
        }
    }
}
