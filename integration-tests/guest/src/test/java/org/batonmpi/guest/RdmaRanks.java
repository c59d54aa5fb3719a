package org.batonmpi.guest;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import org.batonmpi.Baton;
import org.batonmpi.cli.soak.ThisRank;

/** The two ranks of {@link RdmaIT}. Each argument is a step, about which rank 0 prints a line. */
final class RdmaRanks {
    private static final int LARGE_BYTES = 300_000;
    private static final int BURST = 8;

    /** The large messages of one burst take more packets than this, of 4 KiB at most. */
    private static final int BURST_PACKETS = 4 * LARGE_BYTES / 4096;

    private final Intracomm world = MPI.COMM_WORLD;
    private final int rank = world.getRank();
    private final int peer = 1 - rank;
    private final ByteBuffer[] direct = new ByteBuffer[2 * BURST];
    private int number;

    private RdmaRanks() {
        Arrays.setAll(direct, _ -> ByteBuffer.allocateDirect(LARGE_BYTES));
    }

    public static void main(String[] steps) throws Exception {
        MPI.Init(steps);
        RdmaRanks ranks = new RdmaRanks();
        for (String step : steps) {
            String result = ranks.take(step);
            if (ranks.rank == 0) {
                System.out.println(result);
            }
        }
        MPI.Finalize();
    }

    private String take(String step) throws Exception {
        return switch (step) {
            case "route" -> route();
            case "reuse" -> reuse();
            case "link-down" -> linkDown();
            case "kill" -> kill();
            default -> swapTo(step);
        };
    }

    /** Tells what Baton says that it uses, and what the devices' counters say. */
    private String route() throws IOException {
        world.barrier();
        long before = packetsSent();
        burst(() -> {});
        world.barrier();
        String provider = ThisRank.snapshot().routes().stream()
                .filter(route -> route.peer().rank() == peer)
                .findFirst()
                .orElseThrow()
                .provider();
        boolean crossed = packetsSent() - before > BURST_PACKETS;
        return Baton.transports().routeTo(peer) + ": " + provider + (crossed ? ", on the device" : ", off the device");
    }

    private String swapTo(String netmod) {
        burst(() -> {
            if (rank == 0) {
                Baton.transports().use(netmod);
            }
        });
        return Baton.transports().routeTo(peer);
    }

    /** Sends the same buffers again, after a collection. */
    private String reuse() {
        String netmod = Baton.transports().routeTo(peer);
        burst(() -> {});
        long registrations = ThisRank.counter(netmod + ".registrations");
        long payloads = ThisRank.counter(netmod + ".payloads.received");
        System.gc();
        burst(() -> {});
        return (ThisRank.counter(netmod + ".payloads.received") - payloads) + " payloads, "
                + (ThisRank.counter(netmod + ".registrations") - registrations) + " registrations";
    }

    private String linkDown() {
        burst(() -> {
            if (rank == 0) {
                run("ip link set d1 down && ip address flush dev d1");
            }
        });
        burst(() -> {});
        return "survived";
    }

    /** Rank 1 dies when the first of its large messages has arrived, with transfers under way in both directions. */
    private String kill() {
        world.setErrhandler(MPI.ERRORS_RETURN);
        int bytes = 48 << 20;
        ByteBuffer out = ByteBuffer.allocateDirect(bytes).put(0, (byte) 1);
        ByteBuffer in = ByteBuffer.allocateDirect(bytes);
        world.barrier();
        Request receive = world.iRecv(in, bytes, MPI.BYTE, peer, 0);
        Request send = world.iSend(out, bytes, MPI.BYTE, peer, 0);
        while (rank == 1) {
            world.iProbe(peer, 1);
            if (in.get(0) == 1) {
                Runtime.getRuntime().halt(99);
            }
        }
        int failed = 0;
        for (Request request : new Request[] {receive, send}) {
            try {
                request.waitFor();
            } catch (MPIException e) {
                failed += e.getErrorClass() == MPI.ERR_PROC_FAILED ? 1 : 0;
            }
        }
        return failed + " transfers failed";
    }

    /** Exchanges small and large messages in arrays and direct buffers, does something halfway, and checks them all. */
    private void burst(Runnable halfway) {
        Request[] sends = new Request[BURST];
        for (int i = 0; i < BURST; i++) {
            byte[] content = content(rank, number + i);
            Object buffer = i % 2 == 0 ? content : direct[i].put(0, content);
            sends[i] = world.iSend(buffer, content.length, MPI.BYTE, peer, number + i);
            if (i == BURST / 2) {
                halfway.run();
            }
        }
        for (int i = 0; i < BURST; i++, number++) {
            byte[] array = new byte[LARGE_BYTES];
            Object buffer = i % 2 == 0 ? array : direct[BURST + i];
            int count =
                    world.recv(buffer, LARGE_BYTES, MPI.BYTE, peer, MPI.ANY_TAG).getCount(MPI.BYTE);
            if (buffer instanceof ByteBuffer received) {
                received.get(0, array);
            }
            if (!Arrays.equals(content(peer, number), Arrays.copyOf(array, count))) {
                throw new AssertionError("message " + number + " is wrong");
            }
        }
        Request.waitAll(sends);
    }

    private static byte[] content(int sender, int number) {
        byte[] bytes = new byte[number % 4 < 2 ? LARGE_BYTES : 64];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) (sender * 31 + number * 7 + i * 13 + (i >> 8));
        }
        return bytes;
    }

    private static long packetsSent() throws IOException {
        long sum = 0;
        try (Stream<Path> devices = Files.list(Path.of("/sys/class/infiniband"))) {
            for (Path device : devices.toList()) {
                sum += Long.parseLong(Files.readString(device.resolve("ports/1/hw_counters/sent_pkts"))
                        .strip());
            }
        }
        return sum;
    }

    private static void run(String command) {
        try {
            if (new ProcessBuilder("sh", "-c", command).inheritIO().start().waitFor() != 0) {
                throw new AssertionError(command + " failed");
            }
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
