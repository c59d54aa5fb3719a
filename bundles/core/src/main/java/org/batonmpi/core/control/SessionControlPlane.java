package org.batonmpi.core.control;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
import org.batonmpi.core.device.EngineDevice;
import org.batonmpi.link.control.ControlAddress;
import org.batonmpi.link.control.Dialler;
import org.batonmpi.spi.Line;
import org.batonmpi.spi.device.ControlPlane;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.device.Peer;
import org.jspecify.annotations.Nullable;

/** The control plane, as the other bundles see it. */
public final class SessionControlPlane implements ControlPlane {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final SessionHost host;
    private final EngineDevice device;

    /** Wraps a session's host. */
    public SessionControlPlane(SessionHost host, EngineDevice device) {
        this.host = host;
        this.device = device;
    }

    @Override
    public String address() {
        return host.address.toString();
    }

    @Override
    public byte[] secret() {
        return host.addressBook.secret();
    }

    @Override
    public Closeable serve(String service, byte[] secret, Consumer<Line> handler) {
        return host.listener.serve(service, secret, handler);
    }

    @Override
    public Closeable serveOperators(Consumer<Line> handler) {
        return host.operators.add(handler);
    }

    @Override
    public Line dial(String address, String service, byte[] secret) throws IOException {
        return Dialler.dial(ControlAddress.parse(address), service, secret, PATIENCE);
    }

    @Override
    public String addressOf(Peer peer) throws IOException {
        return host.addressBook.find(peer.id()).address().toString();
    }

    @Override
    public String hostOf(Peer peer) throws IOException {
        return host.addressBook.find(peer.id()).address().host();
    }

    @Override
    public byte[] describe(Peer peer) throws IOException {
        return host.addressBook.describe(peer.id());
    }

    @Override
    public Peer resolve(byte[] description) throws IOException {
        Peer peer = host.engine().peer(host.addressBook.learn(description));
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
