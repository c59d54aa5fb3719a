package org.batonmpi.embedding;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.batonmpi.harness.Distribution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The code in the pages on embedding is taken from the examples and tests here, which are run. */
class DocumentedCodeIT {
    private static final Pattern BLOCK = Pattern.compile("```(?:java|properties)\n(.*?)```", Pattern.DOTALL);

    @ParameterizedTest
    @ValueSource(strings = {"embedding.md", "writing-a-netmod.md"})
    void everyBlockIsPartOfAFileThatIsRun(String page) throws IOException {
        StringBuilder sources = new StringBuilder();
        for (String part : List.of("distribution/examples/osgi", "integration-tests/embedding")) {
            try (Stream<Path> files = Files.walk(Distribution.checkout().resolve(part))) {
                for (Path file : files.filter(DocumentedCodeIT::isSource).toList()) {
                    sources.append(squeeze(Files.readString(file)));
                }
            }
        }
        List<String> blocks = BLOCK.matcher(
                        Files.readString(Distribution.checkout().resolve("docs/" + page)))
                .results()
                .map(block -> block.group(1))
                .toList();
        assertFalse(blocks.isEmpty());
        blocks.forEach(block -> assertTrue(sources.indexOf(squeeze(block)) >= 0, block));
    }

    private static boolean isSource(Path file) {
        return file.toString().endsWith(".java") || file.toString().endsWith(".bndrun");
    }

    private static String squeeze(String code) {
        return code.replaceAll("\\s", "");
    }
}
