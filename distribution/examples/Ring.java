import mpi.Comm;
import mpi.MPI;
import org.batonmpi.Baton;

/** Passes a token round a ring, and changes transport at each lap. Run it with: baton run -n 4 Ring.java */
public class Ring {
    public static void main(String[] args) {
        MPI.Init(args);
        Comm world = MPI.COMM_WORLD;
        int rank = world.getRank();
        int next = (rank + 1) % world.getSize();
        int previous = (rank + world.getSize() - 1) % world.getSize();

        int[] hops = {0};
        for (String netmod : new String[] {"shm", "tcp"}) {
            if (rank == 0) {
                Baton.transports().use(netmod);
                world.send(hops, 1, MPI.INT, next, 0);
            }
            world.recv(hops, 1, MPI.INT, previous, 0);
            hops[0]++;
            if (rank == 0) {
                System.out.println(hops[0] + " hops, the last over " + Baton.transports().routeTo(previous));
            } else {
                world.send(hops, 1, MPI.INT, next, 0);
            }
        }
        MPI.Finalize();
    }
}
