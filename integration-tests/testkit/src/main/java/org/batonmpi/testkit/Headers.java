package org.batonmpi.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import org.batonmpi.posix.library.C;

/** Has the C compiler check a binding's constants against the installed headers. {@code CPATH} picks others. */
public final class Headers {
    private Headers() {}

    /** Checks each static field against its {@link C} expression, or else against the C constant of its name. */
    public static void check(Class<?> binding, String... headers) throws Exception {
        StringBuilder source = new StringBuilder("#include <stddef.h>\n");
        for (String header : headers) {
            source.append("#include <").append(header).append(">\n");
        }
        String missing = compile(source.toString());
        Installed.require(missing.isEmpty(), "needs cc and " + headers[0] + ": " + missing);
        assertFalse(compile(source + "_Static_assert(0, \"\");\n").isEmpty(), "the compiler checks assertions");
        for (Field field : binding.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers())) {
                field.setAccessible(true);
                C expression = field.getAnnotation(C.class);
                source.append("_Static_assert((long long) (%s) == %dLL, \"%s\");\n"
                        .formatted(
                                expression == null ? field.getName() : expression.value(),
                                field.getLong(null),
                                field.getName()));
            }
        }
        assertEquals("", compile(source.toString()));
    }

    /** Returns the compiler's complaints. */
    private static String compile(String source) throws IOException, InterruptedException {
        Process compiler;
        try {
            compiler = new ProcessBuilder("cc", "-fsyntax-only", "-x", "c", "-")
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            return e.toString();
        }
        try (OutputStream in = compiler.getOutputStream()) {
            in.write(source.getBytes(StandardCharsets.UTF_8));
        }
        String output = new String(compiler.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return compiler.waitFor() == 0 ? "" : output;
    }
}
