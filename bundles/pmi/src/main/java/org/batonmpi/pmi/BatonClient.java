package org.batonmpi.pmi;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.batonmpi.pmi.wire.PmiMessage;
import org.batonmpi.pmi.wire.PmiMessageReader;
import org.batonmpi.spi.process.Job;
import org.jspecify.annotations.Nullable;

/** Talks to {@code baton run}, which lets a rank connect again, undo its goodbye, and hear of deaths. */
final class BatonClient extends Pmi1Client {
    private static final long FULL_HEAP_NAP_NS = 500_000_000;

    private final UnixDomainSocketAddress address;
    private final SocketStream launcherStream;
    private final Job job;
    private final boolean survivesFailures;
    private @Nullable SocketStream watch;
    private @Nullable IntConsumer watching;

    private BatonClient(
            UnixDomainSocketAddress address, SocketStream launcherStream, ReplyMatcher replies, PmiMessage welcome)
            throws IOException {
        super(replies);
        this.address = address;
        this.launcherStream = launcherStream;
        this.survivesFailures = welcome.number("keepgoing") != 0;
        int size = welcome.number("size");
        int rank = welcome.number("rank");
        this.job = describe(space, rank, size, rank, size, "baton", welcome.number("spawned") != 0);
    }

    static BatonClient join(LaunchEnvironment environment) throws IOException {
        UnixDomainSocketAddress address = UnixDomainSocketAddress.of(environment.text("PMI_SOCKET"));
        PmiMessage greeting = greeting()
                .with("rank", environment.number("PMI_RANK"))
                .with("pid", ProcessHandle.current().pid());
        SocketStream launcherStream = new SocketStream(address);
        try {
            ReplyMatcher replies = new ReplyMatcher(launcherStream, false);
            return new BatonClient(address, launcherStream, replies, replies.require("response_to_init", greeting));
        } catch (IOException e) {
            launcherStream.close();
            throw e;
        }
    }

    @Override
    public Job job() {
        return job;
    }

    @Override
    String spawnText(String text) {
        return PmiMessage.encode(text);
    }

    @Override
    public void abort(int status, String reason) throws IOException {
        // The reply proves that the launcher has the cause before it sees this process exit.
        replies.call(
                "abort_ack", PmiMessage.of("abort").with("exitcode", status).with("reason", PmiMessage.encode(reason)));
    }

    @Override
    public void finish() throws IOException {
        sendFinalize();
    }

    @Override
    public void resume() throws IOException {
        replies.require("resume_ack", PmiMessage.of("resume"));
    }

    @Override
    public synchronized void onFailure(@Nullable IntConsumer listener) throws IOException {
        watching = listener;
        if (watch != null) {
            watch.close();
            watch = null;
        }
        if (listener != null && survivesFailures) {
            SocketStream opened = new SocketStream(address);
            watch = opened;
            opened.write(PmiMessage.of("watch").bytes());
            Thread.ofPlatform().name("baton-failures").daemon().start(() -> relay(opened, listener));
        }
    }

    private void relay(SocketStream opened, IntConsumer listener) {
        for (boolean first = true; ; first = false) {
            try {
                if (first) {
                    forward(new PmiMessageReader(opened), listener);
                } else {
                    watchAgain(listener);
                }
                return;
            } catch (IOException ended) {
                return; // The listener was removed, or the launcher has gone and takes this process with it.
            } catch (OutOfMemoryError e) {
                LockSupport.parkNanos(FULL_HEAP_NAP_NS);
            }
        }
    }

    private static void forward(PmiMessageReader reader, IntConsumer listener) throws IOException {
        while (true) {
            listener.accept(reader.read().number("rank"));
        }
    }

    /** A report may have been read and lost. The launcher repeats them all to a new watcher. */
    private synchronized void watchAgain(IntConsumer listener) throws IOException {
        if (watching == listener) {
            onFailure(listener);
        }
    }

    @Override
    public void release() throws IOException {
        try (launcherStream) {
            onFailure(null);
        }
    }
}
