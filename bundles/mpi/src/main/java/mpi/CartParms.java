package mpi;

/** The shape of a grid and a place in it. The public fields are the mpiJava dialect's. */
public final class CartParms {
    /** The extent of each dimension. */
    public int[] dims;

    /** Whether each dimension wraps round. */
    public boolean[] periods;

    /** This rank's coordinates. */
    public int[] coords;

    CartParms(int[] dims, boolean[] periods, int[] coords) {
        this.dims = dims;
        this.periods = periods;
        this.coords = coords;
    }

    /** Returns the number of dimensions. */
    public int getDimCount() {
        return dims.length;
    }

    /** Returns the extent of a dimension. */
    public int getDim(int i) {
        return dims[i];
    }

    /** Tells whether a dimension wraps round. */
    public boolean getPeriod(int i) {
        return periods[i];
    }

    /** Returns this rank's coordinate in a dimension. */
    public int getCoord(int i) {
        return coords[i];
    }
}
