package org.batonmpi.provider.libportals;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.function.Consumer;
import org.batonmpi.link.control.SocketLine;
import org.batonmpi.provider.portals.TargetProcess;
import org.jspecify.annotations.Nullable;

/** A NID and PID. Portals tells nobody that a peer has gone, so the line's socket stays open to show it. */
final class NativeTarget implements TargetProcess {
    private final long id;
    private final PortalsLibrary library;
    private final SocketChannel socket;
    private final List<NativeTarget> watched;
    private final ByteBuffer nothing = ByteBuffer.allocate(1);
    private @Nullable Consumer<String> onLost;
    private boolean gone;

    NativeTarget(long id, PortalsLibrary library, SocketChannel socket, List<NativeTarget> watched) {
        this.id = id;
        this.library = library;
        this.socket = socket;
        this.watched = watched;
    }

    @Override
    public long id() {
        return id;
    }

    @Override
    public String description() {
        return LibPortals.description(library);
    }

    @Override
    public int maxVolatileSize() {
        return 0;
    }

    @Override
    public void open(Consumer<String> onLost) {
        this.onLost = onLost;
        watched.add(this);
    }

    @Override
    public void close() {
        onLost = null;
        watched.remove(this);
        SocketLine.closeQuietly(socket);
    }

    boolean isOpen() {
        return onLost != null;
    }

    boolean hasJustGone() {
        if (gone) {
            return false;
        }
        try {
            gone = socket.read(nothing.clear()) < 0;
        } catch (IOException e) {
            gone = true;
        }
        return gone;
    }

    void reportLoss() {
        if (onLost != null) {
            onLost.accept("the peer closed the connection");
        }
    }
}
