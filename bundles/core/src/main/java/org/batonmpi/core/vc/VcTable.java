package org.batonmpi.core.vc;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.device.DeviceException;
import org.batonmpi.spi.device.Peer;
import org.jspecify.annotations.Nullable;

/** A session's VCs, which are made at first mention, and the listeners to their failures. */
public final class VcTable {
    private final SharedParts shared;
    private final Shutdown shutdown;
    private final Map<ProcessId, VirtualConnection> byId = new LinkedHashMap<>();
    private final Set<VirtualConnection> contacted = new LinkedHashSet<>();
    private final List<Consumer<Peer>> listeners = new ArrayList<>();
    private @Nullable DeviceException ended;

    public VcTable(SharedParts shared, Shutdown shutdown) {
        this.shared = shared;
        this.shutdown = shutdown;
    }

    /** Returns the VC of a process. Making one contacts nobody. */
    public VirtualConnection get(ProcessId id) {
        VirtualConnection vc = byId.get(id);
        if (vc == null) {
            vc = new VirtualConnection(id, shared, this, shutdown);
            if (ended != null) {
                vc.state().fail(ended);
            }
            byId.put(id, vc);
        }
        return vc;
    }

    /** Returns the VCs that have been in use. */
    public Collection<VirtualConnection> contacted() {
        return contacted;
    }

    /** See {@link Device#onFailure}. */
    public void addFailureListener(Consumer<Peer> listener) {
        listeners.add(listener);
    }

    /** Runs every VC's timers. */
    public void maintain(long elapsedNs) {
        for (VirtualConnection vc : contacted) {
            vc.maintain(elapsedNs);
        }
    }

    /** Gives every peer up, now and later, unless that has been done. */
    public void close(DeviceException reason) {
        if (ended == null) {
            ended = reason;
            for (VirtualConnection vc : byId.values()) {
                vc.giveUp(reason);
            }
        }
    }

    void onContacted(VirtualConnection vc) {
        contacted.add(vc);
    }

    void onFailed(VirtualConnection vc, DeviceException failure) {
        if (ended == null && failure.kind() != DeviceException.Kind.CLOSED) {
            for (Consumer<Peer> listener : listeners) {
                shared.progress().completions().later(() -> listener.accept(vc));
            }
        }
    }
}
