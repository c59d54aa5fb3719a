package org.batonmpi.netmod.shm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.batonmpi.link.LinkEndpoint;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.EndpointHost;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.testkit.Rank;
import org.batonmpi.testkit.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where the rings go when the usual place does not serve. */
class SharedFileChoiceTest {
    private static final int NAMELESS = 1;
    private static final int NAMED = 2;

    @TempDir
    Path directory;

    private final List<String> filesOnOffer = new CopyOnWriteArrayList<>();

    @Test
    void takesUnderAMebibyteAndLeavesNoName() throws IOException {
        try (Rig rig = rig(new ShmNetMod(), directory)) {
            Rig.Pair pair = rig.start(rig.connect(rig.open(true), rig.open(true), spoiling()));
            rig.exchange(pair, 1);
            assertEquals(List.of(), filesOnOffer);
            assertEquals(Set.of(), pair.a().rank().host().notices());
            String[] range = Files.readAllLines(Path.of("/proc/self/maps")).stream()
                    .filter(line -> line.contains(directory.toString()))
                    .findAny()
                    .orElseThrow()
                    .split("[- ]");
            assertTrue(Long.parseLong(range[1], 16) - Long.parseLong(range[0], 16) <= 1 << 20);
        }
    }

    @Test
    void usesAnOwnerOnlyNamedFileWhereProcDoesNotLeadToThePeer() throws IOException {
        try (Rig rig = rig(new ShmNetMod(), directory)) {
            Rig.Pair pair = rig.start(rig.connect(rig.open(true), rig.open(true), spoiling(NAMELESS)));
            assertEquals(List.of("rw-------"), filesOnOffer);
            assertEquals(List.of(), files());
            assertEquals(Set.of(), pair.a().rank().host().notices());
            rig.exchange(pair, 1);
        }
    }

    @Test
    void fallsBackWithOneNoticeWhenTheDirectoryCannotBeWritten() throws IOException {
        Path missing = directory.resolve("missing");
        try (Rig rig = rig(new ShmNetMod(), missing)) {
            Rank hub = rig.open(true);
            rig.exchange(rig.start(rig.connect(hub, rig.open(true))), 1);
            rig.exchange(rig.start(rig.connect(hub, rig.open(true))), 2);
            assertEquals(1, hub.host().notices().size());
            assertTrue(hub.host().notices().toString().contains(missing.toString()));
            assertEquals(1, hub.netMod().describe(hub.host().settings()).notes().size());
        }
    }

    @Test
    void saysSoWhenNoMemoryIsShared() throws IOException {
        try (Rig rig = rig(new ShmNetMod(), directory)) {
            IOException failure = assertThrows(
                    IOException.class, () -> rig.connect(rig.open(true), rig.open(true), spoiling(NAMELESS, NAMED)));
            assertTrue(failure.getMessage().startsWith("no memory is shared with rank 1: "), failure::toString);
            assertEquals(List.of(), files());
        }
    }

    @Test
    void theCheapestLinkIsTcpOnlyWhereNoMemoryIsShared() throws IOException {
        NetMod shm = new ShmNetMod();
        NetMod cheapest = (NetMod) java.lang.reflect.Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {NetMod.class},
                (proxy, method, arguments) -> method.getName().equals("open")
                        ? LinkEndpoint.openCheapest((EndpointHost) arguments[0])
                        : method.invoke(shm, arguments));
        try (Rig rig = rig(cheapest, directory)) {
            Rig.Pair near = rig.pair();
            Rig.Pair far = rig.start(rig.connect(near.a().rank(), rig.open(true), spoiling(NAMELESS, NAMED)));
            assertEquals("shared memory", near.a().connection().provider());
            assertEquals("TCP", far.a().connection().provider());
            rig.exchange(near, 1);
            rig.exchange(far, 2);
        }
    }

    private static Rig rig(NetMod netMod, Path directory) {
        return new Rig(() -> netMod, Settings.defaults().with(Setting.SHM_DIRECTORY, directory.toString()));
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.toList();
        }
    }

    /** Returns a line on which offers of these kinds point at nothing, as they would from another container. */
    private Rig.Lines spoiling(int... kinds) throws IOException {
        Rig.Lines lines = Rig.lines();
        Line real = lines.a();
        Line spoilt = new Line() {
            @Override
            public void send(byte[] frame) throws IOException {
                for (Path file : files()) {
                    filesOnOffer.add(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
                }
                if (Arrays.stream(kinds).anyMatch(kind -> kind == frame[0])) {
                    frame[frame.length - 1] ^= 1;
                }
                real.send(frame);
            }

            @Override
            public byte[] receive() throws IOException {
                return real.receive();
            }

            @Override
            public void timeout(Duration limit) throws IOException {
                real.timeout(limit);
            }

            @Override
            public SocketChannel detach() throws IOException {
                return real.detach();
            }

            @Override
            public void close() {
                real.close();
            }
        };
        return new Rig.Lines(spoilt, lines.b());
    }
}
