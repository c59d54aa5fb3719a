package org.batonmpi.jit;

import java.io.IOException;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.MethodModel;
import java.lang.constant.ClassDesc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Carries out {@link DontInline}. HotSpot inlines no method with more than 325 bytes of code, so this appends code that
 * nothing reaches. Unlike an option of the JVM, that also holds under other launchers and in other people's containers.
 */
public final class InliningBarriers {
    /** The default of {@code -XX:FreqInlineSize}. */
    private static final int MAX_INLINED_BYTES = 325;

    private static final ClassDesc MARK = ClassDesc.of(DontInline.class.getName());

    private InliningBarriers() {}

    /** Rewrites the classes below a directory. They and what they use must be on the class path. */
    public static void main(String[] args) throws IOException {
        List<Path> files;
        try (Stream<Path> tree = Files.walk(Path.of(args[0]))) {
            files = tree.filter(file -> file.toString().endsWith(".class")).toList();
        }
        ClassFile classes = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.ofClassLoading(InliningBarriers.class.getClassLoader())));
        for (Path file : files) {
            ClassModel type = classes.parse(file);
            if (type.methods().stream().anyMatch(InliningBarriers::needsPadding)) {
                Files.write(file, pad(classes, type));
            }
        }
    }

    private static byte[] pad(ClassFile classes, ClassModel type) {
        CodeTransform padding = CodeTransform.endHandler(code -> {
            for (int i = 0; i < MAX_INLINED_BYTES; i++) {
                code.nop();
            }
            code.athrow();
        });
        return classes.transformClass(
                type, ClassTransform.transformingMethodBodies(InliningBarriers::needsPadding, padding));
    }

    private static boolean needsPadding(MethodModel method) {
        boolean marked = method.findAttribute(Attributes.runtimeInvisibleAnnotations()).stream()
                .flatMap(attribute -> attribute.annotations().stream())
                .anyMatch(annotation -> annotation.classSymbol().equals(MARK));
        return marked && method.findAttribute(Attributes.code()).orElseThrow().codeLength() <= MAX_INLINED_BYTES;
    }
}
