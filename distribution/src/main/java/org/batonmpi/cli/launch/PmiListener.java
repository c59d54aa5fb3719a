package org.batonmpi.cli.launch;

import java.io.Closeable;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;

/** Accepts the PMI connections of one job. */
final class PmiListener extends Thread implements Closeable {
    private final ServerSocketChannel channel = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    private final GroupDirectory files;
    private final ProcessGroup group;
    private final Supervisor supervisor;

    /** Listens on a socket, which must lie in a directory that only the user can enter. Closing removes the directory. */
    PmiListener(GroupDirectory files, ProcessGroup group, Supervisor supervisor) throws IOException {
        super("baton-pmi-listener");
        setDaemon(true);
        this.group = group;
        this.supervisor = supervisor;
        this.files = files;
        try {
            channel.bind(UnixDomainSocketAddress.of(files.socket()), Launch.MAX_RANKS);
        } catch (IOException e) {
            close();
            throw JobCleaner.unusable(files.path(), e);
        }
    }

    @Override
    public void run() {
        try {
            while (true) {
                new PmiConnection(channel.accept(), group, supervisor).start();
            }
        } catch (IOException e) {
            if (channel.isOpen()) {
                supervisor.end(1, "cannot accept the connection of a rank: " + e.getMessage());
            }
        }
    }

    @Override
    public void close() {
        try (files) {
            channel.close();
        } catch (IOException e) {
            // The descriptor is released all the same.
        }
    }
}
