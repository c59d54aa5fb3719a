package org.batonmpi.cli.launch;

import java.io.Closeable;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Owns the job's directory, and a small shell process that removes it and kills the ranks when the launcher ends. It
 * learns of that from the end of its input, so it also works when the launcher is killed.
 */
final class JobCleaner implements Closeable {
    /**
     * Each line of input lists the living ranks. The directory's name ends with the job's id, which is also in the names
     * of the files that killed ranks leave of libfabric's shared memory.
     */
    private static final String SCRIPT = """
            trap '' INT TERM HUP QUIT
            end() {
              kill -STOP "$1"
              for child in $(cat /proc/"$1"/task/*/children); do end "$child"; done
              kill -KILL "$1"
            }
            living=
            while read -r line; do living=$line; done
            for rank in $living; do end "$rank"; done
            rm -rf -- "$1" || { sleep 0.2; rm -rf -- "$1"; }
            rm -f -- /dev/shm/baton-libfabric-"${1##*-}"[.-]*
            """;

    /** A socket's path has at most 107 bytes, and the directory's and the socket's names need the rest. */
    private static final int MAX_PARENT_CHARS = 64;

    static final FileAttribute<?> OWNER_ONLY =
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));

    private final Path directory;
    private final Process shell;
    private final Set<Long> running = new HashSet<>();

    private JobCleaner(Path directory, Process shell) {
        this.directory = directory;
        this.shell = shell;
    }

    static JobCleaner start() throws IOException {
        String parent = System.getenv("TMPDIR");
        if (parent == null || !parent.startsWith("/") || parent.length() > MAX_PARENT_CHARS) {
            parent = "/tmp";
        }
        Path directory = Path.of(
                parent,
                "baton-job-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        try {
            Files.createDirectory(directory, OWNER_ONLY);
        } catch (IOException e) {
            throw unusable(parent, e);
        }
        try {
            requireRoom(directory);
        } catch (IOException e) {
            Files.delete(directory);
            throw e;
        }
        ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", SCRIPT, "baton-janitor", directory.toString());
        builder.environment().merge("PATH", "/usr/bin:/bin", (own, standard) -> standard + ":" + own);
        return new JobCleaner(
                directory,
                builder.redirectOutput(Redirect.DISCARD)
                        .redirectError(Redirect.DISCARD)
                        .start());
    }

    /** Checks that a directory of the job takes a file's contents. A full file system may still take empty files. */
    static void requireRoom(Path directory) throws IOException {
        Path probe = directory.resolve("probe");
        try {
            Files.write(probe, new byte[1]);
        } catch (IOException e) {
            throw unusable(directory, e);
        } finally {
            Files.deleteIfExists(probe);
        }
    }

    /** Says that the job's files could not be written, and why. */
    static IOException unusable(Object directory, Exception cause) {
        return new IOException(
                "the temporary directory " + directory + " is full or cannot be written (" + cause
                        + "); make room there, or set TMPDIR to another",
                cause);
    }

    /** Returns a directory that only this user can enter. */
    Path directory() {
        return directory;
    }

    synchronized void watch(long pid) {
        running.add(pid);
        report();
    }

    /** Forgets a process that has ended, since its id may be given to another. */
    synchronized void forget(long pid) {
        running.remove(pid);
        report();
    }

    private void report() {
        StringJoiner line = new StringJoiner(" ", "", "\n");
        for (long pid : running) {
            line.add(Long.toString(pid));
        }
        try {
            shell.getOutputStream().write(line.toString().getBytes(StandardCharsets.US_ASCII));
            shell.getOutputStream().flush();
        } catch (IOException gone) {
            // The job can run without its cleaner; the launcher still ends the ranks itself.
        }
    }

    @Override
    public void close() throws IOException {
        try {
            shell.getOutputStream().close();
            shell.waitFor();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
