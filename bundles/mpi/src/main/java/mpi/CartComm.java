package mpi;

import org.batonmpi.mpi.comm.Communicator;
import org.batonmpi.mpi.topology.Balance;
import org.batonmpi.mpi.topology.Grid;
import org.jspecify.annotations.Nullable;

/** A communicator whose ranks form a grid. */
public class CartComm extends Intracomm {
    CartComm(@Nullable Communicator core) {
        super(core);
    }

    @Override
    public CartComm clone() {
        return (CartComm) super.clone();
    }

    @Override
    public CartComm dup() {
        return (CartComm) super.dup();
    }

    @Override
    public CartComm iDup() {
        return (CartComm) super.iDup();
    }

    @Override
    public CartComm dupWithInfo(@Nullable Info info) {
        return (CartComm) super.dupWithInfo(info);
    }

    @Override
    CartComm blank() {
        return new CartComm(null);
    }

    /** Returns the grid's shape and this rank's place in it. */
    public final CartParms getTopo() {
        try {
            return parameters();
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns the rank at some coordinates, which wrap round in periodic dimensions. */
    public final int getRank(int[] coords) {
        try {
            return grid().rank(coords);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns a rank's coordinates. */
    public final int[] getCoords(int rank) {
        try {
            return grid().coordinates(rank);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns the ranks that lie {@code disp} steps behind and ahead in a dimension; {@code MPI.PROC_NULL} past an edge. */
    public final ShiftParms shift(int direction, int disp) {
        try {
            return shifted(direction, disp);
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Cuts the grid into smaller ones of the dimensions that remain, and returns this rank's. Collective. */
    public final CartComm sub(boolean[] remainDims) {
        try {
            return new CartComm(slice(remainDims));
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Returns the rank that this process would have in such a grid, or {@code MPI.UNDEFINED}. */
    public final int map(int[] dims, boolean[] periods) {
        try {
            return place(Grid.of(dims, periods, Size()).size());
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    /** Fills the zeros of {@code dims}, as evenly as can be and in falling order, so that the product is {@code nnodes}. */
    public static void createDims(int nnodes, int[] dims) {
        try {
            Balance.fill(nnodes, dims);
        } catch (RuntimeException e) {
            throw MPI.raise(e);
        }
    }

    final Grid grid() {
        return topology(Grid.class);
    }

    final CartParms parameters() {
        Grid grid = grid();
        return new CartParms(grid.dims().clone(), grid.periods().clone(), grid.coordinates(Rank()));
    }

    final ShiftParms shifted(int direction, long steps) {
        return new ShiftParms(grid().step(Rank(), direction, -steps), grid().step(Rank(), direction, steps));
    }

    final @Nullable Communicator slice(boolean[] kept) {
        Grid smaller = grid().keep(kept);
        return factory().arrange(grid().sliceOf(Rank(), kept), smaller);
    }
}
