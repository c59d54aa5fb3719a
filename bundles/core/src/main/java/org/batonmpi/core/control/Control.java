package org.batonmpi.core.control;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
import org.batonmpi.core.engine.EngineDevice;
import org.batonmpi.link.control.ControlAddress;
import org.batonmpi.link.control.Dialler;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.device.ControlPlane;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Peer;
import org.jspecify.annotations.Nullable;

/** The control plane, as the other bundles see it. */
public final class Control implements ControlPlane {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Wiring wiring;
    private final EngineDevice device;

    /** Wraps a session's wiring. */
    public Control(Wiring wiring, EngineDevice device) {
        this.wiring = wiring;
        this.device = device;
    }

    @Override
    public String address() {
        return wiring.address.toString();
    }

    @Override
    public byte[] secret() {
        return wiring.directory.secret();
    }

    @Override
    public Closeable serve(String service, byte[] secret, Consumer<Line> handler) {
        return wiring.listener.serve(service, secret, handler);
    }

    @Override
    public Line dial(String address, String service, byte[] secret) throws IOException {
        return Dialler.dial(ControlAddress.parse(address), service, secret, PATIENCE);
    }

    @Override
    public String addressOf(Peer peer) throws IOException {
        return wiring.directory.find(peer.id()).address().toString();
    }

    @Override
    public String hostOf(Peer peer) throws IOException {
        return wiring.directory.find(peer.id()).address().host();
    }

    @Override
    public byte[] describe(Peer peer) throws IOException {
        return wiring.directory.describe(peer.id());
    }

    @Override
    public Peer resolve(byte[] description) throws IOException {
        Peer peer = wiring.engine().peer(wiring.directory.learn(description));
        device.hold(peer);
        return peer;
    }

    @Override
    public void hold(Peer peer) {
        device.hold(peer);
    }

    @Override
    public void release(Peer peer, @Nullable Operation closed) {
        device.release(peer, closed);
    }
}
