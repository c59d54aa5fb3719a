package org.batonmpi.cli.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class QuartilesTest {
    @Test
    void interpolatesBetweenNeighbours() {
        assertEquals(new Quartiles(7, 7, 7, 1), Quartiles.of(DoubleStream.of(7)));
        assertEquals(new Quartiles(1.75, 3, 5, 4), Quartiles.of(DoubleStream.of(8, 1, 4, 2)));
    }

    @Test
    void leavesAQuarterOfTheSampleInEachPart() {
        Random random = new Random(1);
        for (int quarter = 1; quarter <= 50; quarter++) {
            double[] sample = random.doubles(4L * quarter).toArray();
            Quartiles found = Quartiles.of(DoubleStream.of(sample));
            assertEquals(quarter, below(sample, found.lower()));
            assertEquals(2L * quarter, below(sample, found.median()));
            assertEquals(3L * quarter, below(sample, found.upper()));
        }
    }

    private static long below(double[] sample, double limit) {
        return DoubleStream.of(sample).filter(value -> value < limit).count();
    }
}
