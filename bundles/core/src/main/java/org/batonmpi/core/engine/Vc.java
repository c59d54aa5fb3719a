package org.batonmpi.core.engine;

import java.util.ArrayDeque;
import org.batonmpi.core.match.KeyIndex;
import org.batonmpi.core.memory.PeerMappings;
import org.batonmpi.spi.Data;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Peer;
import org.jspecify.annotations.Nullable;

/** A virtual connection: all that this process knows of one peer. It outlives paths. Guarded by the engine's lock. */
final class Vc implements Peer {
    private final Engine engine;
    private final ProcessId id;
    /** Whether this side numbers the pair's paths. */
    final boolean leader;

    final OutStream out = new OutStream();
    final Credit credit = new Credit();
    final Route route = new Route();
    final CloseState close = new CloseState();
    final PeerMappings memory;

    /** The path that the stream is sent on. */
    @Nullable
    Path open;
    /** The open path, while nothing is queued ahead of a new message. */
    @Nullable
    Path clear;

    /** Stream packets that carry no message. They go ahead of the queued sends. */
    final PacketLog control = new PacketLog();
    /** Sends that are not yet wholly in the stream. */
    final ArrayDeque<Send> queued = new ArrayDeque<>(0);
    /** Sends that await an ACK, by message id. */
    final KeyIndex<Send> unanswered = new KeyIndex<>();
    /** Sends whose payload the peer has asked for. */
    final ArrayDeque<Send> serving = new ArrayDeque<>(0);

    /** The position up to which the peer's stream has arrived. */
    long received;
    /** The message that MORE packets continue. */
    @Nullable
    Message partial;
    /** Announced messages whose payload is wanted, by message id. */
    final KeyIndex<Transfer> transfers = new KeyIndex<>();
    /** Those whose next piece has not been asked for. */
    final ArrayDeque<Transfer> unasked = new ArrayDeque<>(0);
    /** Those that this side is copying out of the peer's memory. */
    final ArrayDeque<Transfer> copying = new ArrayDeque<>(0);

    long messagesSent;
    long bytesSent;
    long messagesReceived;
    long bytesReceived;

    /** Whether the pair is connected, or is trying to be. */
    boolean active;
    /** Whether it is in the engine's list of VCs with work to do, and whether work has come since it was last served. */
    boolean listed;

    boolean dirty;
    /** Whether its paths or its closing need a look. */
    boolean unsettled;

    @Nullable
    volatile DeviceException failure;

    Vc(Engine engine, ProcessId id) {
        this.engine = engine;
        this.id = id;
        leader = engine.self.compareTo(id) < 0;
        memory = engine.mappings.of(id);
    }

    @Override
    public ProcessId id() {
        return id;
    }

    @Override
    public @Nullable DeviceException failure() {
        return failure;
    }

    boolean isSelf() {
        return id.equals(engine.self);
    }

    /** Asks the engine to serve this VC when it next can call netmods. */
    void attend() {
        dirty = true;
        engine.list(this);
    }

    /** The same, for something that later messages must queue behind. */
    void block() {
        clear = null;
        attend();
    }

    /** The same, for a change in its paths or its closing. */
    void unsettle() {
        unsettled = true;
        attend();
    }

    /** Queues a stream packet that has no payload. */
    void tell(int type, int argument, long envelope) {
        if (failure == null) {
            control.add(Packet.header(type, 0, argument), envelope, Data.EMPTY, 0, 0);
            engine.router.activate(this);
            block();
        }
    }

    @Override
    public String toString() {
        return "rank " + id.rank() + (id.job().equals(engine.self.job()) ? "" : " of job " + id.job());
    }
}
