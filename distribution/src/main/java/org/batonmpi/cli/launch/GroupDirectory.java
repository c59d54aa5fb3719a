package org.batonmpi.cli.launch;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The directory of one {@link ProcessGroup}: its PMI socket, and what its ranks keep there. Closing removes it. */
record GroupDirectory(Path path) implements Closeable {
    static GroupDirectory create(Path path) throws IOException {
        try {
            return new GroupDirectory(Files.createDirectory(path, JobCleaner.OWNER_ONLY));
        } catch (IOException e) {
            throw JobCleaner.unusable(path, e);
        }
    }

    Path socket() {
        return path.resolve("pmi");
    }

    /** What cannot be removed now is left to the {@link JobCleaner}. */
    @Override
    public void close() {
        remove(path.toFile());
    }

    private static void remove(File file) {
        File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
        if (children != null) {
            for (File child : children) {
                remove(child);
            }
        }
        file.delete();
    }
}
