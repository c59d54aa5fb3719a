package org.batonmpi.mpi.data;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the classes of received objects where the program would: Baton's own loader sees none of a bundle's. */
final class ObjectReader extends ObjectInputStream {
    private final Class<?> component;
    private @Nullable Set<ClassLoader> callers;

    ObjectReader(InputStream source, Class<?> component) throws IOException {
        super(source);
        this.component = component;
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
        Class<?> found = find(description.getName(), component.getClassLoader());
        if (found != null) {
            return found;
        }
        for (ClassLoader loader : callers()) {
            found = find(description.getName(), loader);
            if (found != null) {
                return found;
            }
        }
        return super.resolveClass(description);
    }

    private Set<ClassLoader> callers() {
        if (callers == null) {
            Set<ClassLoader> loaders = new LinkedHashSet<>();
            StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).forEach(frame -> {
                ClassLoader loader = frame.getDeclaringClass().getClassLoader();
                if (loader != null && loader != ObjectReader.class.getClassLoader()) {
                    loaders.add(loader);
                }
            });
            loaders.add(Thread.currentThread().getContextClassLoader());
            callers = loaders;
        }
        return callers;
    }

    private static @Nullable Class<?> find(String name, @Nullable ClassLoader loader) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException e) {
            return null;
        }
    }
}
