package org.batonmpi.mpi.session;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Constants;
import org.osgi.framework.connect.ConnectContent;
import org.osgi.framework.connect.ConnectModule;

/** A jar of the class path as a bundle. Each update of the bundle opens the jar again. */
final class JarBundle implements ConnectModule {
    private final File file;
    private final @Nullable Map<String, String> headers;
    private final @Nullable ClassLoader loader;

    private JarBundle(File file, @Nullable Map<String, String> headers, @Nullable ClassLoader loader) {
        this.file = file;
        this.headers = headers;
        this.loader = loader;
    }

    /** Returns a bundle to which the framework gives a class loader of its own, as it does to any other. */
    static JarBundle replaceable(File file) {
        return new JarBundle(file, null, null);
    }

    /**
     * Returns a bundle whose classes are the class path's, which the JVM can link ahead of time. That loader finds what
     * they need, so the resolver is not asked to.
     */
    static JarBundle resident(File file, Attributes manifest, ClassLoader loader) {
        Map<String, String> headers = new HashMap<>();
        for (Map.Entry<Object, Object> header : manifest.entrySet()) {
            headers.put(header.getKey().toString(), header.getValue().toString());
        }
        headers.remove(Constants.IMPORT_PACKAGE);
        headers.remove(Constants.DYNAMICIMPORT_PACKAGE);
        headers.remove(Constants.REQUIRE_CAPABILITY);
        return new JarBundle(file, headers, loader);
    }

    @Override
    public ConnectContent getContent() throws IOException {
        return new Content(new ZipFile(file));
    }

    private final class Content implements ConnectContent {
        private final ZipFile zip;

        Content(ZipFile zip) {
            this.zip = zip;
        }

        @Override
        public Optional<Map<String, String>> getHeaders() {
            return Optional.ofNullable(headers);
        }

        @Override
        public Iterable<String> getEntries() {
            List<String> names = new ArrayList<>();
            for (Enumeration<? extends ZipEntry> entries = zip.entries(); entries.hasMoreElements(); ) {
                names.add(entries.nextElement().getName());
            }
            return names;
        }

        @Override
        public Optional<ConnectEntry> getEntry(String path) {
            ZipEntry entry = zip.getEntry(path);
            return entry == null ? Optional.empty() : Optional.of(new Entry(zip, entry, file));
        }

        @Override
        public Optional<ClassLoader> getClassLoader() {
            return Optional.ofNullable(loader);
        }

        @Override
        public void open() {}

        @Override
        public void close() throws IOException {
            zip.close();
        }
    }

    private record Entry(ZipFile zip, ZipEntry entry, File jar) implements ConnectContent.ConnectEntry {
        @Override
        public String getName() {
            return entry.getName();
        }

        @Override
        public long getContentLength() {
            return entry.getSize();
        }

        /** The entry's own time is local time, and reading it would load the table of time zones. */
        @Override
        public long getLastModified() {
            return jar.lastModified();
        }

        @Override
        public InputStream getInputStream() throws IOException {
            return zip.getInputStream(entry);
        }
    }
}
