package org.batonmpi.cli.launch;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URLClassLoader;

/** Finds and checks a program's main class, which turns a failure of every rank into one message. */
final class MainClass {
    private MainClass() {}

    static String ofJar(String jar) throws IOException {
        if (!new File(jar).isFile()) {
            throw new IOException("there is no file " + jar);
        }
        String mainClass = ClassPath.header(jar, "Main-Class");
        if (mainClass == null) {
            throw new IOException(jar + " names no Main-Class; give it with -cp, and the class by name");
        }
        return mainClass.strip();
    }

    /**
     * Checks that a class is on a class path and has a main method, without running any of it.
     *
     * @param plainJvm whether the ranks load classes as this JVM does, with no option that could change the outcome
     */
    static void require(ClassPath classPath, String className, boolean plainJvm) throws IOException {
        try (URLClassLoader loader = classPath.loader()) {
            Class<?> type = Class.forName(className.replace('/', '.'), false, loader);
            if (!hasMain(type)) {
                throw new LaunchException("class " + className + " has no main method");
            }
        } catch (ClassNotFoundException e) {
            String advice = className.endsWith(".class")
                    ? "leave out '.class'"
                    : "give its full name and -cp, or a .java file, -jar FILE or --exec COMMAND";
            throw new LaunchException("cannot find class " + className + " in " + classPath + "; " + advice, e);
        } catch (LinkageError e) {
            if (plainJvm) {
                throw new LaunchException("cannot load class " + className + ": " + e, e);
            }
        }
    }

    private static boolean hasMain(Class<?> type) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            if (anyMain(owner.getDeclaredMethods())) {
                return true;
            }
        }
        return anyMain(type.getMethods());
    }

    private static boolean anyMain(Method[] methods) {
        for (Method method : methods) {
            if (method.getName().equals("main")) {
                return true;
            }
        }
        return false;
    }
}
