package org.batonmpi.mpi.topology;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Random;
import mpi.MPIException;
import org.batonmpi.mpi.standard.Constants;
import org.junit.jupiter.api.Test;

class GridTest {
    @Test
    void dimensionsAreAsEvenAsCanBe() {
        assertArrayEquals(new int[] {3, 2}, filled(6, 0, 0));
        assertArrayEquals(new int[] {7, 1}, filled(7, 0, 0));
        assertArrayEquals(new int[] {2, 3, 1}, filled(6, 0, 3, 0));
        assertArrayEquals(new int[] {9, 8}, filled(72, 0, 0));
        assertArrayEquals(new int[] {Integer.MAX_VALUE, 1, 1}, filled(Integer.MAX_VALUE, 0, 0, 0));
        assertThrows(MPIException.class, () -> filled(7, 0, 3, 0));
        assertThrows(MPIException.class, () -> filled(6, 3, 1));
        assertThrows(MPIException.class, () -> filled(0, 0));
    }

    @Test
    void coordinatesAndStepsAgreeOnRandomGrids() {
        Random random = new Random(3);
        for (int i = 0; i < 2000; i++) {
            int size = 1 + random.nextInt(500);
            Grid grid = Grid.of(filled(size, 0, 0, 0), new boolean[] {true, false, true}, size);
            assertEquals(size, grid.size());
            int rank = random.nextInt(size);
            assertEquals(rank, grid.rank(grid.coordinates(rank)));
            int steps = random.nextInt();
            assertEquals(rank, grid.step(grid.step(rank, 0, steps), 0, -(long) steps));
            assertEquals(Constants.PROC_NULL, grid.step(rank, 1, grid.dims()[1]));
        }
    }

    private static int[] filled(int nodes, int... dims) {
        Balance.fill(nodes, dims);
        return dims;
    }
}
