package org.batonmpi.spi.device;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** The core's OSGi service. Any thread may call. */
@ProviderType
public interface DeviceProvider {
    /** The Config Admin PID of the settings. */
    String PID = "org.batonmpi";

    /**
     * Opens the next session. Every rank of the job must call it. One session is open at a time.
     *
     * @throws DeviceException naming a bad setting, an unknown netmod or a launcher that does not answer
     */
    Device open();

    /** Returns the open session, if any. */
    @Nullable
    Device current();
}
