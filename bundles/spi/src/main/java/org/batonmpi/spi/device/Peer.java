package org.batonmpi.spi.device;

import org.batonmpi.spi.ProcessId;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** A process that messages can be sent to, possibly this one. There is one instance per process and session. */
@ProviderType
public interface Peer {
    /** Returns its name. */
    ProcessId id();

    /** Returns why it is taken to be dead, or null. */
    @Nullable
    DeviceException failure();
}
