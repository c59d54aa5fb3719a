import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/**
 * Sums the numbers below a million in ten steps, and gets the right answer although a rank is killed halfway. Run it
 * with: baton run -n 4 --keep-going Recover.java
 */
public class Recover {
    private static final int STEPS = 10;
    private static final int NUMBERS_PER_STEP = 100_000;

    public static void main(String[] args) throws Exception {
        MPI.Init(args);
        Intracomm team = MPI.COMM_WORLD;
        team.setErrhandler(MPI.ERRORS_RETURN);

        long total = 0;
        for (int step = 0; step < STEPS; ) {
            if (step == STEPS / 2 && MPI.COMM_WORLD.getRank() == 1) {
                new ProcessBuilder("sh", "-c", "kill -9 $PPID").start().waitFor();
            }
            long[] sum = {share(step, team.getRank(), team.getSize())};
            boolean succeeded = true;
            try {
                team.allReduce(sum, 1, MPI.LONG, MPI.SUM);
            } catch (MPIException e) {
                if (e.getErrorClass() != MPI.ERR_PROC_FAILED && e.getErrorClass() != MPI.ERR_REVOKED) {
                    throw e;
                }
                // Wakes any rank that still waits for this one.
                team.revoke();
                succeeded = false;
            }
            // A collective can succeed at one rank and fail at another, so all decide together.
            if (team.agree(succeeded)) {
                total += sum[0];
                step++;
            } else {
                team = team.shrink();
            }
        }
        if (team.getRank() == 0) {
            System.out.println("The sum is " + total + ", finished by " + team.getSize() + " ranks");
        }
        MPI.Finalize();
    }

    private static long share(int step, int rank, int size) {
        long sum = 0;
        for (int i = rank; i < NUMBERS_PER_STEP; i += size) {
            sum += (long) step * NUMBERS_PER_STEP + i;
        }
        return sum;
    }
}
