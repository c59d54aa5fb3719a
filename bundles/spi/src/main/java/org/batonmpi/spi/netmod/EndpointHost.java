package org.batonmpi.spi.netmod;

import java.io.IOException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import org.batonmpi.spi.ProcessId;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.process.Job;
import org.osgi.annotation.versioning.ProviderType;

/** What the core does for an endpoint. Any thread may call, with or without the engine's lock. */
@ProviderType
public interface EndpointHost {
    /** Returns this process. */
    ProcessId self();

    /** Returns this process's place in its job and on its host. */
    Job job();

    /** Returns the settings of the session. */
    Settings settings();

    /** Makes the sleeping core wake when a non-blocking channel is readable, until the channel is closed. */
    SelectionKey watch(SelectableChannel channel) throws IOException;

    /** Makes sure that {@link Endpoint#poll} is called soon. Cheap when the core is awake. */
    void wake();

    /** Runs a short task with the engine's lock held. For {@link Endpoint#connect}; not for locked methods. */
    void exclusively(Runnable task);

    /** Runs slow work, such as unmapping, on another thread and without the lock. */
    void defer(Runnable task);

    /**
     * Puts a value of up to 256 bytes in the job's key-value store. That is possible only in {@link NetMod#open}, and
     * only if the job starts on this netmod.
     *
     * @return false if it is too late, and the value must travel in the card
     */
    boolean publish(String key, byte[] value) throws IOException;

    /** Returns what a rank of this job has published. It blocks, so it is not for locked methods. */
    byte[] lookup(int rank, String key) throws IOException;

    /** Tells the user of something that costs speed, once per text. */
    void notice(String text);
}
