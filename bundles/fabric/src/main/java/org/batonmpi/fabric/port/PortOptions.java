package org.batonmpi.fabric.port;

import java.util.List;
import org.batonmpi.fabric.device.RdmaDevice;
import org.batonmpi.fabric.device.RdmaDevices;
import org.batonmpi.provider.fabric.Medium;
import org.batonmpi.spi.Setting;
import org.batonmpi.spi.Settings;
import org.batonmpi.spi.process.Job;
import org.jspecify.annotations.Nullable;

/**
 * What a library is told when it opens a port.
 *
 * @param networkInterface the one that the library's TCP is confined to, if any
 * @param devices for RDMA, this rank's share of the host's devices
 * @param ranks the size of the job, by which libraries size their queues and choose their transports
 * @param localRanks how many of those are on this host
 */
public record PortOptions(
        Medium medium, @Nullable String networkInterface, List<RdmaDevice> devices, int ranks, int localRanks) {
    /** Returns those of a process that is in no job. */
    public static PortOptions alone(Settings settings, Medium medium) {
        return of(settings, medium, new Job("probe", 0, 1, 0, 1, 0, Job.NO_LAUNCHER, null));
    }

    /** Returns those of a rank. */
    public static PortOptions of(Settings settings, Medium medium, Job job) {
        String name = settings.text(Setting.INTERFACE);
        boolean named = medium == Medium.TCP && !name.equalsIgnoreCase("auto") && !name.contains("/");
        List<RdmaDevice> devices = medium == Medium.RDMA
                ? RdmaDevices.ofThisHost().allowedBy(settings).shareOf(job.localRank(), job.localSize())
                : List.of();
        return new PortOptions(medium, named ? name : null, devices, job.size(), job.localSize());
    }
}
