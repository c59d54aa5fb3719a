package org.batonmpi.jit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InliningBarriersTest {
    @TempDir
    Path classes;

    /** A hot loop over two methods that differ only in their mark. */
    static final class Program {
        private Program() {}

        @DontInline
        static int marked(int value) {
            try {
                return 7 / (value | 1);
            } catch (ArithmeticException e) {
                return -1;
            }
        }

        static int unmarked(int value) {
            return 7 / (value | 1);
        }

        static int both(int value) {
            return marked(value) + unmarked(value);
        }

        public static void main(String[] args) {
            int sum = 0;
            for (int i = 0; i < 50_000; i++) {
                sum += both(i);
            }
            System.out.println("sum " + sum);
        }
    }

    private Path rewritten() throws Exception {
        String name = Program.class.getName().replace('.', File.separatorChar) + ".class";
        Path file = classes.resolve(name);
        Files.createDirectories(file.getParent());
        try (InputStream original = Program.class.getResourceAsStream("/" + name)) {
            Files.copy(original, file);
        }
        InliningBarriers.main(new String[] {classes.toString()});
        return file;
    }

    @Test
    void theJvmInlinesEverythingButTheMarkedMethod() throws Exception {
        rewritten();
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xbatch",
                        "-XX:CompileCommand=PrintInlining,*::both",
                        "-XX:+UnlockDiagnosticVMOptions",
                        "-cp",
                        classes.toString(),
                        Program.class.getName())
                .redirectErrorStream(true)
                .start();
        String log = new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, jvm.waitFor(), log);
        assertTrue(log.contains("sum 44"), log);
        List<String> inlined =
                log.lines().filter(line -> line.contains("inline (hot)")).toList();
        assertTrue(inlined.stream().anyMatch(line -> line.contains("::unmarked")), log);
        assertFalse(inlined.stream().anyMatch(line -> line.contains("::marked")), log);
    }

    @Test
    void aSecondBuildChangesNothing() throws Exception {
        Path file = rewritten();
        byte[] once = Files.readAllBytes(file);
        InliningBarriers.main(new String[] {classes.toString()});
        assertArrayEquals(once, Files.readAllBytes(file));
    }
}
