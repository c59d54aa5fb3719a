package org.batonmpi.mpi.session;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@code MPI.Finalize}, which waits for every rank. A rank may have got there through a {@code finally} block,
 * with an exception that nobody sees until the call returns, while another rank waits for it in vain. So the waiting is
 * done by another thread, and the call returns early if a peer reports such a wait. The closing goes on.
 */
final class Finalization extends Thread {
    private final OpenSession session;

    /** Whether the session has disconnected; false if the caller is let go before that. */
    private final CompletableFuture<Boolean> disconnected = new CompletableFuture<>();

    private volatile @Nullable Throwable failure;

    Finalization(OpenSession session) {
        super(null, null, "baton-close", 0, false);
        this.session = session;
    }

    /** Closes the session. */
    void perform() throws IOException {
        setDaemon(false);
        start();
        if (disconnected.join()) {
            finish();
        }
    }

    @Override
    public void run() {
        try {
            session.disconnect(new Runnable() {
                @Override
                public void run() {
                    disconnected.complete(false);
                }
            });
        } catch (RuntimeException | Error e) {
            failure = e;
        }
        try {
            if (!disconnected.complete(true)) {
                finish();
            }
        } catch (IOException | RuntimeException e) {
            Lifecycle.warn("the session did not close cleanly", e);
        }
    }

    private void finish() throws IOException {
        session.finish();
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
        if (failure instanceof Error error) {
            throw error;
        }
    }

    /** Waits, up to a limit, for the session to have closed, if the caller was let go before that. */
    void await(Duration limit) {
        try {
            if (!disconnected.getNow(true)) {
                join(limit);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
