import mpi.Comm;
import mpi.MPI;
import org.batonmpi.Baton;

/**
 * Two ranks count together for a minute, or for the seconds given, and check that no number is lost. Run it with: baton
 * run -n 2 Counter.java
 */
public class Counter {
    private static final int COUNT = 0;
    private static final int STOP = 1;

    public static void main(String[] args) {
        MPI.Init(args);
        if (MPI.COMM_WORLD.getRank() == 0) {
            count(MPI.COMM_WORLD, args.length > 0 ? Integer.parseInt(args[0]) : 60);
        } else if (MPI.COMM_WORLD.getRank() == 1) {
            answer(MPI.COMM_WORLD);
        }
        MPI.Finalize();
    }

    private static void count(Comm world, int seconds) {
        long[] number = {0};
        for (int second = 0; second < seconds; second++) {
            long first = number[0];
            for (double end = MPI.wtime() + 1; MPI.wtime() < end; ) {
                long expected = number[0] + 1;
                world.send(number, 1, MPI.LONG, 1, COUNT);
                world.recv(number, 1, MPI.LONG, 1, COUNT);
                if (number[0] != expected) {
                    throw new IllegalStateException("got " + number[0] + " in place of " + expected);
                }
            }
            System.out.println(number[0] - first + " round trips over " + Baton.transports().routeTo(1));
        }
        world.send(number, 0, MPI.LONG, 1, STOP);
    }

    private static void answer(Comm world) {
        long[] number = {0};
        while (world.recv(number, 1, MPI.LONG, 0, MPI.ANY_TAG).getTag() == COUNT) {
            number[0]++;
            world.send(number, 1, MPI.LONG, 0, COUNT);
        }
    }
}
