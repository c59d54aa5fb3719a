package org.batonmpi.jobs.ctl;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.batonmpi.harness.Distribution;

/** Other builds of the distribution's {@code tcp} netmod. */
final class Builds {
    private Builds() {}

    /** Writes the jar with changed headers, and with {@link FailsOnRankOne} for them to name. */
    static Path tcp(Path jar, Map<String, String> headers) throws IOException {
        try (JarFile original = new JarFile(
                Distribution.home().resolve("lib/baton-netmod-tcp.jar").toFile())) {
            Manifest manifest = original.getManifest();
            headers.forEach(manifest.getMainAttributes()::putValue);
            try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
                for (JarEntry entry : Collections.list(original.entries())) {
                    if (!entry.getName().equals(JarFile.MANIFEST_NAME)) {
                        out.putNextEntry(new JarEntry(entry.getName()));
                        original.getInputStream(entry).transferTo(out);
                    }
                }
                String activator = FailsOnRankOne.class.getName().replace('.', '/') + ".class";
                out.putNextEntry(new JarEntry(activator));
                try (InputStream bytes = FailsOnRankOne.class.getResourceAsStream("/" + activator)) {
                    bytes.transferTo(out);
                }
            }
        }
        return jar;
    }
}
