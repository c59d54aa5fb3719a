package org.batonmpi.simulation;

import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.function.Supplier;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.netmod.Connection;

/** A simulated {@link Line}, which brings its end of a link along. */
final class SimulatedLine implements Line {
    final SimulatedConnection end;
    private final ArrayDeque<byte[]> frames = new ArrayDeque<>();
    private SimulatedLine other;
    private Supplier<Connection> otherSide;
    private Connection otherConnection;

    SimulatedLine(SimulatedConnection end) {
        this.end = end;
    }

    void joinWith(SimulatedLine peer, Supplier<Connection> peerSide) {
        other = peer;
        peer.other = this;
        otherSide = peerSide;
    }

    Connection otherConnection() {
        if (otherConnection == null) {
            otherConnection = otherSide.get();
        }
        return otherConnection;
    }

    @Override
    public void send(byte[] frame) {
        other.frames.add(frame);
    }

    @Override
    public byte[] receive() {
        if (frames.isEmpty()) {
            otherConnection();
        }
        return frames.remove();
    }

    @Override
    public void timeout(Duration limit) {}

    @Override
    public SocketChannel detach() {
        throw new UnsupportedOperationException("the simulation has no sockets");
    }

    @Override
    public void close() {}
}
