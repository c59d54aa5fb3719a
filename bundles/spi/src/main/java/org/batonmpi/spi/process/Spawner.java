package org.batonmpi.spi.process;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** Starts jobs, and keeps the names that jobs find each other by. Calls block. */
@ConsumerType
public interface Spawner {
    /**
     * One program of a new job.
     *
     * @param command the executable and its arguments
     * @param ranks how many processes run it
     * @param info MPI's hints, such as {@code wdir}
     */
    record Program(List<String> command, int ranks, Map<String, String> info) {}

    /** Starts one job, whose ranks find {@code parentPort} in their {@link Job}. */
    void spawn(List<Program> programs, String parentPort) throws IOException;

    /** Gives a port a name. */
    void publish(String service, String port) throws IOException;

    /** Removes a name; throws if there is none. */
    void unpublish(String service) throws IOException;

    /** Returns the port with this name, or null. */
    @Nullable
    String lookup(String service) throws IOException;
}
