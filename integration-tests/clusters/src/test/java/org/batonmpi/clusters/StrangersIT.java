package org.batonmpi.clusters;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.batonmpi.harness.Distribution;
import org.batonmpi.harness.Hosts;
import org.batonmpi.harness.Outcome;
import org.batonmpi.harness.Running;
import org.batonmpi.harness.TestJob;
import org.batonmpi.link.control.ControlAddress;
import org.batonmpi.link.control.Dialler;
import org.batonmpi.link.control.Handshake;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job on a host that has outer interfaces, and visitors to its ports. */
class StrangersIT {
    @TempDir
    Path directory;

    /** Calls each of the ports that the test's own job listens on, in every wrong way, and leaves some calls open. */
    public static final class Stranger {
        public static void main(String[] ports) throws IOException {
            Random random = new Random(6);
            List<Socket> silent = new ArrayList<>();
            for (String port : ports) {
                for (int i = 0; i < 20; i++) {
                    silent.add(new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(port)));
                    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(port))) {
                        byte[] rubbish = new byte[random.nextInt(200)];
                        random.nextBytes(rubbish);
                        socket.getOutputStream().write(rubbish);
                    }
                }
                ControlAddress address = new ControlAddress("", Integer.parseInt(port), List.of("127.0.0.1"));
                IOException refusal = assertThrows(
                        IOException.class,
                        () -> Dialler.dial(address, "peer", Handshake.randomBytes(32), Duration.ofSeconds(60)));
                assertTrue(refusal.getMessage().contains("another secret"), refusal.getMessage());
            }
            System.out.println("refused, with " + silent.size() + " calls left open");
            assertEquals(-1, System.in.read());
        }
    }

    @Test
    void aSingleHostJobListensOnLoopbackAndIgnoresStrangers() throws IOException {
        try (Hosts hosts = Hosts.create(directory, 1, 2);
                Running job = hosts.on(
                                0,
                                TestJob.of(Tour.class, 2)
                                        .args("pause", "tcp")
                                        .command()
                                        .words())
                        .start()) {
            job.awaitLine("self shm");
            List<String> listeners = Sockets.ofRanks(hosts, 0, "listening");
            assertEquals(2, listeners.size(), listeners::toString);
            assertTrue(listeners.stream().allMatch(local -> local.startsWith("127.0.0.1:")), listeners::toString);
            String path = Distribution.classPath() + ":" + Distribution.home() + "/lib/cli/baton-link.jar:"
                    + TestJob.classPathOf(Stranger.class);
            List<String> ports =
                    listeners.stream().map(local -> local.split(":")[1]).toList();
            try (Running stranger = hosts.inNetworkOf(
                            0, Distribution.java(), "-cp", path, Stranger.class.getName(), ports)
                    .start()) {
                stranger.awaitLine("refused");
                job.send("go");
                assertEquals(new Outcome(0, "self shm\nself tcp\n", ""), job.await());
            }
        }
    }
}
