package org.batonmpi.cli.soak;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.batonmpi.link.control.ControlAddress;
import org.batonmpi.mpi.session.HostFramework;
import org.batonmpi.mpi.session.Lifecycle;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.Snapshot;
import org.osgi.framework.Bundle;

/** Reads the state of this rank's core and framework. */
public final class ThisRank {
    private ThisRank() {}

    private static Device device() {
        return Lifecycle.current().device();
    }

    /** Returns the core's state. */
    public static Snapshot snapshot() {
        return device().snapshot();
    }

    /** Returns one of the core's counters. */
    public static long counter(String name) {
        return Objects.requireNonNull(snapshot().counters().get(name), name);
    }

    /** Adds up a counter over all routes. */
    public static long total(ToLongFunction<Snapshot.Route> counter) {
        return snapshot().routes().stream().mapToLong(counter).sum();
    }

    /** Returns the bundle of one of Baton's own netmods. */
    public static Bundle bundleOf(String netmod) {
        return Stream.of(HostFramework.context().getBundles())
                .filter(bundle -> ("org.batonmpi.netmod." + netmod).equals(bundle.getSymbolicName()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("Baton has no bundle for the netmod " + netmod));
    }

    /** Returns the port of this rank's listener. Every path begins as a call to such a port, and keeps that socket. */
    public static int port() {
        try {
            return ControlAddress.parse(device().control().address()).port();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
