package org.batonmpi.link.control;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * What rank 0 tells its owner about a job. The file is owner-only and has no name: rank 0 holds it open, and
 * {@code ctl} finds it under {@code /proc}. So it goes with the process, however that ends. It holds the fields as
 * text, each ended by a zero.
 *
 * @param pid rank 0's process
 * @param program rank 0's main class and arguments
 * @param secret the job's secret, in hexadecimal
 */
public record JobFile(String id, int ranks, long pid, String program, String address, String secret) {
    /** The name of the service that {@code ctl} calls at every rank. */
    public static final String SERVICE = "ctl";

    /** How the name began that the file had for a moment, and that its descriptor still shows. */
    public static final String PREFIX = "baton-ctl-";

    private static final String END = "\0";
    private static final int FIELDS = 6;

    /** Makes the file, which lasts until the result is closed. */
    public Closeable publish() throws IOException {
        Path chosen = chosenDirectory();
        Path path = (chosen != null ? chosen : Path.of(System.getProperty("java.io.tmpdir")))
                .resolve(PREFIX + HexFormat.of().formatHex(Handshake.randomBytes(8)));
        Files.createFile(path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        // Not a channel, which an interrupt of the program's thread would close.
        RandomAccessFile file;
        try {
            file = new RandomAccessFile(path.toFile(), "rw");
        } finally {
            Files.delete(path);
        }
        try {
            file.write(String.join(END, id, Integer.toString(ranks), Long.toString(pid), program, address, secret, "")
                    .getBytes(StandardCharsets.UTF_8));
            return file;
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    /** Reads a file's contents, and throws if rank 0 has not finished writing them. */
    public static JobFile parse(byte[] contents) throws IOException {
        String[] fields = new String(contents, StandardCharsets.UTF_8).split(END, -1);
        if (fields.length != FIELDS + 1) {
            throw new IOException("a job's file is incomplete");
        }
        return new JobFile(
                fields[0], Integer.parseInt(fields[1]), Long.parseLong(fields[2]), fields[3], fields[4], fields[5]);
    }

    /** Returns the directory that {@code TMPDIR} names, if any. Ranks inherit that variable from {@code baton run}. */
    public static @Nullable Path chosenDirectory() {
        String name = System.getenv("TMPDIR");
        return name != null && name.startsWith("/") && Files.isDirectory(Path.of(name)) ? Path.of(name) : null;
    }

    @Override
    public String toString() {
        return id;
    }
}
