import mpi.MPI;

/** Each rank says who it is. Run it with: baton run -n 4 Hello.java */
public class Hello {
    public static void main(String[] args) {
        MPI.Init(args);
        int rank = MPI.COMM_WORLD.getRank();
        int size = MPI.COMM_WORLD.getSize();
        System.out.println("Hello from rank " + rank + " of " + size);
        MPI.Finalize();
    }
}
