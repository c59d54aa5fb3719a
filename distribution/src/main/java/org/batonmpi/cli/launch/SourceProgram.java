package org.batonmpi.cli.launch;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Compiles a program that was given as a source file: once, rather than in every rank. */
final class SourceProgram {
    private SourceProgram() {}

    /** Compiles the file, and the sources beside it that it uses, and returns the name of its main class. */
    static String compile(Path source, String classPath, List<String> jvmOptions, Path output) throws IOException {
        if (!Files.isRegularFile(source)) {
            throw new LaunchException("there is no file " + source);
        }
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new LaunchException("running a source file needs a JDK, and this is a JRE");
        }
        StringWriter messages = new StringWriter();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null)) {
            List<String> options = new ArrayList<>(List.of("-proc:none", "-g", "-Xprefer:source"));
            if (jvmOptions.contains("--enable-preview")) {
                options.addAll(List.of(
                        "--enable-preview",
                        "--release",
                        Integer.toString(Runtime.version().feature())));
            }
            JavacTask parser = (JavacTask)
                    compiler.getTask(messages, files, null, options, null, files.getJavaFileObjects(source));
            CompilationUnitTree unit = parser.parse().iterator().next();
            String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
            options.addAll(List.of("-cp", classPath, "-d", output.toString(), "-sourcepath", rootOf(source, prefix)));
            messages.getBuffer().setLength(0);
            if (!compiler.getTask(messages, files, null, options, null, files.getJavaFileObjects(source))
                    .call()) {
                JobCleaner.requireRoom(output);
                throw new LaunchException(
                        source + " does not compile:\n" + messages.toString().strip());
            }
            return prefix + mainClassOf(unit, source);
        }
    }

    private static String rootOf(Path source, String packagePrefix) {
        long depth = packagePrefix.chars().filter(c -> c == '.').count();
        return source.toAbsolutePath()
                .resolve("../".repeat((int) depth + 1))
                .normalize()
                .toString();
    }

    /** Takes the class that is named after the file, or else the first. */
    private static String mainClassOf(CompilationUnitTree unit, Path source) {
        String fileName = String.valueOf(source.getFileName());
        String stem = fileName.substring(0, fileName.lastIndexOf('.'));
        List<String> names = new ArrayList<>();
        for (Tree declaration : unit.getTypeDecls()) {
            if (declaration instanceof ClassTree type) {
                names.add(type.getSimpleName().toString());
            }
        }
        return names.isEmpty() || names.contains(stem) ? stem : names.getFirst();
    }
}
