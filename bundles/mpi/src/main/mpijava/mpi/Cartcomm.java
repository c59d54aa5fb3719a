package mpi;

import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.topology.Balance;
import org.batonmpi.mpi.topology.Grid;
import org.jspecify.annotations.Nullable;

/** The mpiJava dialect's {@link CartComm}. */
public final class Cartcomm extends CartComm {
    Cartcomm(@Nullable Communicator core) {
        super(core);
    }

    @Override
    Cartcomm blank() {
        return new Cartcomm(null);
    }

    @Override
    public Cartcomm clone() {
        return (Cartcomm) super.clone();
    }

    /** The mpiJava form of {@link #getTopo}. */
    public CartParms Get() {
        return parameters();
    }

    /** The mpiJava form of {@link #getRank(int[])}. */
    public int Rank(int[] coords) {
        return grid().rank(coords);
    }

    /** The mpiJava form of {@link #getCoords}. */
    public int[] Coords(int rank) {
        return grid().coordinates(rank);
    }

    /** The mpiJava form of {@link #shift}. */
    public ShiftParms Shift(int direction, int disp) {
        return shifted(direction, disp);
    }

    /** The mpiJava form of {@link #sub}. */
    public Cartcomm Sub(boolean[] remainDims) {
        try {
            return new Cartcomm(slice(remainDims));
        } catch (RuntimeException e) {
            throw ErrorClass.translate(e);
        }
    }

    /** The mpiJava form of {@link #map}. */
    public int Map(int[] dims, boolean[] periods) {
        return place(Grid.of(dims, periods, Size()).size());
    }

    /** The mpiJava form of {@link #createDims}. */
    public static void Dims_create(int nnodes, int[] dims) {
        Balance.fill(nnodes, dims);
    }
}
