package org.batonmpi.shell.wire;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.batonmpi.link.control.Handshake;

/**
 * What rank 0 tells its owner about a job. The file is owner-only and has no name: rank 0 holds it open, and
 * {@code ctl} finds it under {@code /proc}. So it goes with the process, however that ends.
 *
 * @param pid rank 0's process
 * @param program rank 0's main class and arguments
 * @param secret the job's secret, in hexadecimal
 */
public record JobFile(String id, int ranks, long pid, String program, String address, String secret) {
    private static final String PREFIX = "baton-ctl-";

    /** Makes the file, which lasts until the result is closed. */
    public Closeable publish() throws IOException {
        Path directory = chosenDirectory().orElse(Path.of(System.getProperty("java.io.tmpdir")));
        FileChannel file = FileChannel.open(
                directory.resolve(PREFIX.concat(HexFormat.of().formatHex(Handshake.randomBytes(8)))),
                Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        try {
            file.write(ByteBuffer.wrap(
                    CtlFrame.of(id, ranks, pid, program, address, secret).bytes()));
            return file;
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    /** Returns this user's jobs whose rank 0 runs on this machine: under {@code TMPDIR} if that is set, else all. */
    public static List<JobFile> running() throws IOException {
        UserPrincipal user = Files.getOwner(Path.of("/proc/self"));
        Optional<Path> chosen = chosenDirectory();
        Path directory = chosen.isPresent() ? chosen.get().toRealPath() : Path.of("/");
        Map<String, JobFile> jobs = new TreeMap<>();
        for (ProcessHandle process : ProcessHandle.allProcesses().toList()) {
            for (Path descriptor : descriptors(process)) {
                read(descriptor, directory, user).ifPresent(job -> jobs.put(job.id, job));
            }
        }
        return List.copyOf(jobs.values());
    }

    /** Opens a conversation with rank 0. */
    public CtlConnection call() throws IOException {
        return call(address);
    }

    /** Opens a conversation with the rank of this job that listens at an address. */
    public CtlConnection call(String rankAddress) throws IOException {
        return CtlConnection.dial(rankAddress, HexFormat.of().parseHex(secret));
    }

    @Override
    public String toString() {
        return id;
    }

    /** Returns the directory that {@code TMPDIR} names. Ranks inherit that variable from {@code baton run}. */
    private static Optional<Path> chosenDirectory() {
        String name = System.getenv("TMPDIR");
        return name != null && name.startsWith("/") && Files.isDirectory(Path.of(name))
                ? Optional.of(Path.of(name))
                : Optional.empty();
    }

    private static List<Path> descriptors(ProcessHandle process) {
        try (Stream<Path> open = Files.list(Path.of("/proc", Long.toString(process.pid()), "fd"))) {
            return open.toList();
        } catch (IOException | UncheckedIOException endedOrNotOurs) {
            return List.of();
        }
    }

    private static Optional<JobFile> read(Path descriptor, Path directory, UserPrincipal user) {
        try {
            Path target = Files.readSymbolicLink(descriptor);
            if (!target.startsWith(directory)
                    || !String.valueOf(target.getFileName()).startsWith(PREFIX)
                    || !Files.isRegularFile(descriptor)
                    || !Files.getOwner(descriptor).equals(user)
                    || Files.size(descriptor) == 0) {
                return Optional.empty();
            }
            CtlFrame file = CtlFrame.parse(Files.readAllBytes(descriptor));
            return Optional.of(
                    new JobFile(file.take(), file.takeInt(), file.takeLong(), file.take(), file.take(), file.take()));
        } catch (IOException closedMeanwhile) {
            return Optional.empty();
        }
    }
}
