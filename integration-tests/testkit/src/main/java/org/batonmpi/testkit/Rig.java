package org.batonmpi.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.batonmpi.link.control.SocketLine;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.netmod.NetMod;
import org.batonmpi.spi.netmod.Remote;

/** Real endpoints of one netmod in one JVM, joined over loopback as the core would join them. */
public final class Rig implements AutoCloseable {
    /** How long anything may take before a test fails. */
    public static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Supplier<NetMod> netMods;
    private final Settings settings;
    private final String job = "test-" + UUID.randomUUID().toString().substring(0, 8);
    private final Map<String, byte[]> store = new ConcurrentHashMap<>();
    private final List<Rank> ranks = new CopyOnWriteArrayList<>();

    /** The two ends of a connection: {@code a} dialled {@code b}. */
    public record Pair(End a, End b) {}

    /** The two ends of a line. */
    public record Lines(Line a, Line b) {}

    /** Makes an empty rig. It takes a netmod from the supplier for each rank. */
    public Rig(Supplier<NetMod> netMods, Settings settings) {
        this.netMods = netMods;
        this.settings = settings;
    }

    /**
     * Opens the next rank's endpoint.
     *
     * @param atStart whether the job starts on this netmod, so that the endpoint may publish values
     */
    public Rank open(boolean atStart) throws IOException {
        Rank rank = new Rank(netMods.get(), new TestHost(new ProcessId(job, ranks.size()), settings, store), atStart);
        ranks.add(rank);
        return rank;
    }

    /** Opens two ranks, connects them and starts both ends. */
    public Pair pair() throws IOException {
        return start(connect(open(true), open(true)));
    }

    /** Starts both ends. */
    public Pair start(Pair pair) {
        pair.a.start();
        pair.b.start();
        return pair;
    }

    /** Connects two ranks, polling meanwhile. The ends are not started. */
    public Pair connect(Rank a, Rank b) throws IOException {
        return connect(a, b, lines());
    }

    /** Connects two ranks on the given line. */
    public Pair connect(Rank a, Rank b, Lines lines) throws IOException {
        Future<End> first = inBackground(() -> connect(a, b.asRemote(true), lines.a));
        Future<End> second = inBackground(() -> connect(b, a.asRemote(false), lines.b));
        pollUntil("connect returns", () -> first.isDone() && second.isDone());
        return new Pair(join(first), join(second));
    }

    /** Runs one side of a connect, and closes the line afterwards. */
    public static End connect(Rank rank, Remote peer, Line line) throws IOException {
        try (line) {
            return new End(rank, rank.endpoint().connect(peer, line));
        }
    }

    /** Makes a line over loopback. */
    public static Lines lines() throws IOException {
        try (ServerSocketChannel listener = ServerSocketChannel.open()) {
            listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            Line a = new SocketLine(SocketChannel.open(listener.getLocalAddress()));
            Line b = new SocketLine(listener.accept());
            a.timeout(PATIENCE);
            b.timeout(PATIENCE);
            return new Lines(a, b);
        }
    }

    /** Polls every rank once, and returns the work done. */
    public int poll() {
        int work = 0;
        for (Rank rank : ranks) {
            work += rank.poll();
        }
        return work;
    }

    /** Polls every rank until the condition holds. */
    public void pollUntil(String what, BooleanSupplier condition) {
        long deadlineNs = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            assertTrue(System.nanoTime() - deadlineNs < 0, () -> "timed out before: " + what);
            if (poll() == 0) {
                Thread.yield();
            }
        }
    }

    /** Polls for long enough that something that must not happen would. */
    public void pollAWhile() {
        long endNs = System.nanoTime() + 50_000_000;
        pollUntil("a while has passed", () -> System.nanoTime() - endNs > 0);
    }

    /** Sends a packet, polling until there is room. */
    public void send(End from, Packet packet, boolean more) {
        pollUntil("there is room for a packet", () -> from.trySend(packet, more));
    }

    /** Polls until as many packets have arrived as were sent, and compares them. */
    public void expect(End at, List<Packet> sent) {
        pollUntil(sent.size() + " packets arrive", () -> at.packets().size() >= sent.size() || at.isBroken());
        assertEquals(sent.size(), at.packets().size(), "packets received");
        for (int i = 0; i < sent.size(); i++) {
            assertEquals(sent.get(i), at.packets().get(i), "packet " + i);
        }
        at.packets().clear();
    }

    /** Sends a packet each way, and checks that both arrive. */
    public void exchange(Pair pair, long number) {
        send(pair.a, Packet.numbered(number, 100), false);
        send(pair.b, Packet.numbered(~number, 8), false);
        expect(pair.b, List.of(Packet.numbered(number, 100)));
        expect(pair.a, List.of(Packet.numbered(~number, 8)));
    }

    /** Runs a task on a thread of its own. */
    public static <T> Future<T> inBackground(Callable<T> task) {
        FutureTask<T> future = new FutureTask<>(task);
        Thread.ofPlatform().daemon().name("baton-test").start(future);
        return future;
    }

    /** Waits for a task, and throws what it threw. */
    public static <T> T join(Future<T> task) throws IOException {
        try {
            return task.get(3 * PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw new AssertionError(e.getCause());
        } catch (InterruptedException | TimeoutException e) {
            throw new AssertionError("a background task did not end", e);
        }
    }

    /** Closes every connection and endpoint, and fails if a callback broke the rules. */
    @Override
    public void close() throws IOException {
        List<Rank> closing = List.copyOf(ranks);
        ranks.clear();
        closing.forEach(Rank::closeConnections);
        List<Future<Rank>> closed = new ArrayList<>();
        for (Rank rank : closing) {
            closed.add(inBackground(() -> {
                rank.close();
                return rank;
            }));
        }
        for (Future<Rank> rank : closed) {
            assertEquals(List.of(), List.copyOf(join(rank).violations));
        }
    }
}
