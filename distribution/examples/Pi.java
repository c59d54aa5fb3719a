import mpi.MPI;

/** Integrates 4 / (1 + x * x) in the mpiJava dialect. Run it with: baton run -n 4 Pi.java */
public class Pi {
    public static void main(String[] args) {
        MPI.Init(args);
        int rank = MPI.COMM_WORLD.Rank();
        int size = MPI.COMM_WORLD.Size();

        int strips = 1_000_000;
        double[] area = {0};
        for (int i = rank; i < strips; i += size) {
            double x = (i + 0.5) / strips;
            area[0] += 4 / (1 + x * x) / strips;
        }

        double[] pi = {0};
        MPI.COMM_WORLD.Reduce(area, 0, pi, 0, 1, MPI.DOUBLE, MPI.SUM, 0);
        if (rank == 0) {
            System.out.println("pi is about " + (float) pi[0]);
        }
        MPI.Finalize();
    }
}
