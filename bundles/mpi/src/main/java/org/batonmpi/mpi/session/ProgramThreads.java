package org.batonmpi.mpi.session;

/** Tells the program's threads from those of the JVM and of Baton. A thread of unknown origin is the program's. */
final class ProgramThreads {
    /** Holds the embedded framework's threads. Baton's other threads are known by their names. */
    static final ThreadGroup FRAMEWORK = new ThreadGroup("baton");

    private ProgramThreads() {}

    /** Tells whether the program may have a thread beside the caller. */
    static boolean mayHaveOthers() {
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread != Thread.currentThread() && mayRunProgram(thread)) {
                return true;
            }
        }
        return false;
    }

    private static boolean mayRunProgram(Thread thread) {
        String name = thread.getName();
        ThreadGroup group = thread.getThreadGroup();
        // Virtual threads cannot be listed, but the JVM keeps a thread for them once there has been one.
        if (name.startsWith("VirtualThread-")) {
            return true;
        }
        return group != null
                && group.getParent() != null
                && !group.getName().equals("InnocuousThreadGroup")
                && !FRAMEWORK.parentOf(group)
                && !name.startsWith("baton-")
                && !name.equals("DestroyJavaVM");
    }
}
