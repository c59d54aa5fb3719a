package org.batonmpi.core.control;

import java.io.Closeable;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.batonmpi.link.control.ControlAddress;
import org.batonmpi.link.control.JobFile;
import org.batonmpi.link.control.SocketLine;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.process.Job;
import org.jspecify.annotations.Nullable;

/** Hands the calls of {@code baton ctl} to the latest handler. While there is one, rank 0 publishes the job. */
final class OperatorService implements Consumer<Line> {
    private final Job job;
    private final Listener listener;
    private final ControlAddress address;
    private final AddressBook addressBook;
    private final List<Consumer<Line>> handlers = new ArrayList<>();
    private final List<Closeable> offers = new ArrayList<>();
    private boolean closed;

    OperatorService(Job job, Listener listener, ControlAddress address, AddressBook addressBook) {
        this.job = job;
        this.listener = listener;
        this.address = address;
        this.addressBook = addressBook;
    }

    synchronized Closeable add(Consumer<Line> handler) {
        if (handlers.isEmpty() && !closed) {
            offers.add(listener.serve(JobFile.SERVICE, addressBook.secret(), this));
            if (job.rank() == 0) {
                publish();
            }
        }
        handlers.add(handler);
        return () -> remove(handler);
    }

    private void publish() {
        try {
            long pid =
                    Long.parseLong(Files.readSymbolicLink(Path.of("/proc/self")).toString());
            String program = System.getProperty("sun.java.command", "");
            String secret = HexFormat.of().formatHex(addressBook.secret());
            offers.add(new JobFile(job.id(), job.size(), pid, program, address.toString(), secret).publish());
        } catch (IOException e) {
            System.getLogger("org.batonmpi").log(Level.INFO, "baton ctl will not find this job: " + e);
        }
    }

    private synchronized void remove(Consumer<Line> handler) {
        if (handlers.remove(handler) && handlers.isEmpty()) {
            withdraw();
        }
    }

    @Override
    public void accept(Line line) {
        Consumer<Line> handler = latest();
        if (handler == null) {
            line.close();
        } else {
            handler.accept(line);
        }
    }

    private synchronized @Nullable Consumer<Line> latest() {
        return handlers.isEmpty() ? null : handlers.getLast();
    }

    synchronized void close() {
        closed = true;
        handlers.clear();
        withdraw();
    }

    private void withdraw() {
        while (!offers.isEmpty()) {
            SocketLine.closeQuietly(offers.removeLast());
        }
    }
}
