package org.batonmpi.jobs.portals;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.SplittableRandom;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.Status;
import org.batonmpi.Baton;

/** Every other rank floods rank 0, which checks each message. Arguments: bursts, their size, and netmods to visit. */
public final class Flood {
    private Flood() {}

    public static void main(String[] args) throws MPIException, IOException {
        MPI.Init(args);
        int bursts = Integer.parseInt(args[0]);
        int burstSize = Integer.parseInt(args[1]);
        List<String> visits = List.of(args).subList(2, args.length);
        int senders = MPI.COMM_WORLD.getSize() - 1;
        if (MPI.COMM_WORLD.getRank() == 0) {
            receive(senders, bursts * burstSize, visits);
            System.out.println("received over " + Baton.transports().routeTo(1));
            // The test reads the counters meanwhile.
            System.in.read();
        } else {
            for (int burst = 0; burst < bursts; burst++) {
                send(burst * burstSize, burstSize);
            }
        }
        MPI.COMM_WORLD.barrier();
        MPI.Finalize();
    }

    private static void send(int first, int count) throws MPIException {
        Request[] requests = new Request[count];
        for (int i = 0; i < count; i++) {
            int length = lengthOf(first + i);
            ByteBuffer buffer = ByteBuffer.allocateDirect(length).put(0, contentOf(first + i));
            // A synchronous last message keeps the flood from running ahead of the swaps.
            requests[i] = i < count - 1
                    ? MPI.COMM_WORLD.iSend(buffer, length, MPI.BYTE, 0, first + i)
                    : MPI.COMM_WORLD.isSend(buffer, length, MPI.BYTE, 0, first + i);
        }
        Request.waitAll(requests);
    }

    private static void receive(int senders, int each, List<String> visits) throws MPIException {
        int[] next = new int[senders + 1];
        ByteBuffer buffer = ByteBuffer.allocateDirect(300_000);
        int swapEvery = senders * each / (visits.size() + 1) + 1;
        for (int received = 0; received < senders * each; ) {
            Status status = MPI.COMM_WORLD.recv(buffer, buffer.capacity(), MPI.BYTE, MPI.ANY_SOURCE, MPI.ANY_TAG);
            int number = next[status.getSource()]++;
            assertEquals(number, status.getTag(), "the order of rank " + status.getSource() + "'s messages");
            assertEquals(ByteBuffer.wrap(contentOf(number)), buffer.slice(0, status.getCount(MPI.BYTE)));
            if (++received % swapEvery == 0) {
                Baton.transports().use(visits.get(received / swapEvery - 1));
            }
        }
    }

    private static int lengthOf(int number) {
        return number % 500 == 7 ? 300_000 : number % 20 == 3 ? 5000 : 1 + number % 60;
    }

    private static byte[] contentOf(int number) {
        byte[] content = new byte[lengthOf(number)];
        new SplittableRandom(number).nextBytes(content);
        return content;
    }
}
