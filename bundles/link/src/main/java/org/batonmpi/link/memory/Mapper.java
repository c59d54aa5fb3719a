package org.batonmpi.link.memory;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Maps a file on a thread of its own. The caller's thread may be the program's, and an interrupt that reaches a thread
 * inside {@link FileChannel#map} fails the call and can leak the mapping.
 */
final class Mapper implements Runnable {
    private final Path file;
    private final Arena arena;
    private @Nullable MemorySegment segment;
    private @Nullable Throwable failure;

    private Mapper(Path file, Arena arena) {
        this.file = file;
        this.arena = arena;
    }

    /** Maps the whole file in an arena that is not confined. It waits through interrupts, and keeps the flag. */
    static MemorySegment map(Path file, Arena arena) throws IOException {
        Mapper mapper = new Mapper(file, arena);
        Thread thread = new Thread(null, mapper, "baton-mapper", 0, false);
        try {
            thread.start();
        } catch (OutOfMemoryError e) {
            throw new IOException("cannot map " + file + ": " + e, e);
        }
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        if (mapper.segment == null) {
            throw new IOException("cannot map " + file + ": " + mapper.failure, mapper.failure);
        }
        return mapper.segment;
    }

    @Override
    public void run() {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            segment = channel.map(FileChannel.MapMode.READ_WRITE, 0, channel.size(), arena);
        } catch (IOException | RuntimeException | Error e) {
            failure = e;
        }
    }
}
