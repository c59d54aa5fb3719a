package org.batonmpi.core.engine;

import java.util.Objects;
import org.batonmpi.spi.device.Operation;
import org.batonmpi.spi.netmod.Endpoint;
import org.batonmpi.spi.netmod.NetMod;
import org.jspecify.annotations.Nullable;

/** A netmod that the engine may use. */
public final class Transport {
    /** See {@link NetMod#estimateCost}. */
    public interface Estimate {
        /** Returns the lowest cost that a peer can have. */
        int cost(boolean sameHost);
    }

    final String name;
    final Estimate estimate;
    /** Set from its first connection until it has retired. */
    @Nullable
    Endpoint endpoint;

    int connections;
    boolean retiring;
    /** Ends when it is retiring and its last connection has closed. */
    final Operation retired = new Operation();

    /** Stands for a netmod. */
    public Transport(String name, Estimate estimate) {
        this.name = name;
        this.estimate = estimate;
    }

    /** Returns the netmod's name. */
    public String name() {
        return name;
    }

    Endpoint endpoint() {
        return Objects.requireNonNull(endpoint);
    }
}
