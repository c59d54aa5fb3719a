package org.batonmpi.mpi.session;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import mpi.MPIException;
import org.batonmpi.mpi.error.ErrorClass;
import org.batonmpi.mpi.standard.Constants;
import org.batonmpi.spi.device.Device;
import org.batonmpi.spi.process.Job;
import org.jspecify.annotations.Nullable;

/** Facts about this process and its job, as MPI reports them. */
public final class ProcessEnvironment {
    private ProcessEnvironment() {}

    public static String library() {
        return "Baton "
                + Objects.requireNonNullElse(
                        ProcessEnvironment.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }

    /** Returns the host's name. The kernel's answer needs no name service, which can take seconds to fail. */
    public static String hostName() {
        try {
            Path kernel = Path.of("/proc/sys/kernel/hostname");
            return Files.exists(kernel)
                    ? Files.readString(kernel).strip()
                    : InetAddress.getLocalHost().getHostName();
        } catch (IOException e) {
            throw new MPIException(ErrorClass.OTHER, "cannot find this host's name: " + e, e);
        }
    }

    /** Returns the entries of {@code MPI.INFO_ENV}, including the keys that Open MPI adds. */
    public static Map<String, String> describe(OpenSession session) {
        Job job = session.device().job();
        String[] command = System.getProperty("sun.java.command", "java").split(" ", 2);
        String size = Integer.toString(job.size());
        Map<String, String> entries = new LinkedHashMap<>();
        entries.put("command", command[0]);
        if (command.length > 1) {
            entries.put("argv", command[1]);
        }
        entries.put("maxprocs", size);
        entries.put("soft", size);
        entries.put("host", hostName());
        entries.put("arch", System.getProperty("os.arch"));
        entries.put("wdir", System.getProperty("user.dir"));
        List<String> levels = List.of("SINGLE", "FUNNELED", "SERIALIZED", "MULTIPLE");
        entries.put("thread_level", "MPI_THREAD_" + levels.get(session.threadLevel()));
        entries.put("ompi_num_apps", "1");
        entries.put("ompi_first_rank", "0");
        entries.put("ompi_np", size);
        return entries;
    }

    /** Returns the value of a predefined attribute of communicators, or null if the key is not one. */
    public static @Nullable Integer attribute(Job job, int key) {
        return switch (key) {
            case Constants.TAG_UB -> Integer.MAX_VALUE;
            case Constants.HOST -> Constants.PROC_NULL;
            case Constants.IO -> Device.ANY;
            case Constants.WTIME_IS_GLOBAL -> 0;
            case Constants.APPNUM -> job.application();
            case Constants.LASTUSEDCODE -> ErrorClass.LASTCODE;
            case Constants.UNIVERSE_SIZE ->
                Math.max(job.size(), Runtime.getRuntime().availableProcessors());
            default -> null;
        };
    }
}
