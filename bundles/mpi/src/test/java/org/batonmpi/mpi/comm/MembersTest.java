package org.batonmpi.mpi.comm;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.batonmpi.mpi.channel.Members;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Peer;
import org.junit.jupiter.api.Test;

class MembersTest {
    private record Named(ProcessId id, DeviceException failure) implements Peer {}

    @Test
    void ranksAreFoundWithoutSearchingTheGroup() {
        List<Peer> peers = IntStream.range(0, 200_000)
                .<Peer>mapToObj(rank -> new Named(new ProcessId("job", rank), null))
                .toList();
        Members all = Members.of(peers);
        Members backwards = Members.of(peers.subList(1, peers.size()).reversed());
        assertTimeoutPreemptively(Duration.ofMinutes(1), () -> {
            for (int rank = 1; rank < peers.size(); rank++) {
                assertEquals(peers.size() - 1 - rank, Groups.translate(all, new int[] {rank}, backwards)[0]);
            }
        });
        assertArrayEquals(new int[] {Constants.UNDEFINED}, Groups.translate(all, new int[] {0}, backwards));
    }
}
