package org.batonmpi.cli.bench;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Compiles the C twins with one library's {@code mpicc}. Each program is named after its Java main class. */
final class TwinBuilder {
    private static final List<String> WARM_CASES =
            List.of("twin/twin.h", "twin/harness.c", "twin/point-to-point.c", "twin/collectives.c", "twin/one-sided.c");

    private final Workspace workspace;
    private final Path prefix;
    private final Path directory;

    TwinBuilder(Workspace workspace, Path prefix) throws IOException {
        this.workspace = workspace;
        this.prefix = prefix;
        directory = Files.createTempDirectory(workspace.directory(), "twins");
    }

    Path executable(Subject subject) {
        return directory.resolve(subject.mainClass().getSimpleName());
    }

    void build(Subject subject) throws IOException, InterruptedException {
        if (Files.exists(executable(subject))) {
            return;
        }
        List<String> command = new ArrayList<>(List.of(
                prefix + "/bin/mpicc",
                "-O3",
                "-march=native",
                "-o",
                executable(subject).toString()));
        List<String> sources = subject.isProgram()
                ? List.of("program/program.h", "program/" + subject.mainClass().getSimpleName() + ".c")
                : WARM_CASES;
        for (String name : sources) {
            Path file = directory.resolve(Path.of(name).getFileName());
            try (InputStream source = Objects.requireNonNull(TwinBuilder.class.getResourceAsStream(name))) {
                Files.write(file, source.readAllBytes());
            }
            if (name.endsWith(".c")) {
                command.add(file.toString());
            }
        }
        command.addAll(List.of("-Wl,-rpath," + prefix + "/lib", "-lm"));
        String compiler = System.getenv().getOrDefault("CC", "cc");
        workspace.output(command, Map.of("OMPI_CC", compiler, "MPICH_CC", compiler));
    }
}
