package org.batonmpi.mpi.topology;

import java.util.Arrays;
import java.util.NavigableSet;
import java.util.TreeSet;
import mpi.MPIException;
import org.batonmpi.mpi.error.Checks;
import org.batonmpi.mpi.error.ErrorClass;

/** Chooses the extents of a grid. */
public final class Balance {
    private Balance() {}

    /** Fills the zero entries, in falling order and as evenly as can be, so that the product is the number of nodes. */
    public static void fill(int nodes, int[] dims) {
        int rest = nodes;
        int free = 0;
        for (int extent : Checks.given("dims", dims)) {
            if (extent < 0 || (extent > 0 && rest % extent != 0)) {
                throw impossible(nodes, dims);
            }
            free += extent == 0 ? 1 : 0;
            rest /= Math.max(extent, 1);
        }
        int[] factors = new int[free];
        if (nodes < 1 || !factor(rest, rest, factors, 0)) {
            throw impossible(nodes, dims);
        }
        for (int d = 0, next = 0; d < dims.length; d++) {
            dims[d] = dims[d] == 0 ? factors[next++] : dims[d];
        }
    }

    /** Finds the falling factors whose first is smallest, then whose second is, and so on. */
    private static boolean factor(int number, int ceiling, int[] factors, int index) {
        if (number == 1) {
            Arrays.fill(factors, index, factors.length, 1);
            return true;
        }
        if (index == factors.length) {
            return false;
        }
        for (int divisor : divisors(number).subSet(2, true, Math.max(ceiling, 2), true)) {
            factors[index] = divisor;
            if (factor(number / divisor, divisor, factors, index + 1)) {
                return true;
            }
        }
        return false;
    }

    private static NavigableSet<Integer> divisors(int number) {
        TreeSet<Integer> divisors = new TreeSet<>();
        for (int low = 1; low <= number / low; low++) {
            if (number % low == 0) {
                divisors.add(low);
                divisors.add(number / low);
            }
        }
        return divisors;
    }

    private static MPIException impossible(int nodes, int[] dims) {
        return new MPIException(ErrorClass.DIMS, nodes + " nodes cannot fill a grid of " + Arrays.toString(dims));
    }
}
