package org.batonmpi.testkit;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.opentest4j.TestAbortedException;

/** The main class of a rank that {@link PaxExam} starts. */
final class ExamRank {
    /** The exit status of a test whose assumption failed. */
    static final int SKIPPED = 77;

    private ExamRank() {}

    /** Takes the test's class, its method and its time limit in seconds. */
    public static void main(String[] arguments) {
        Duration limit = Duration.ofSeconds(Long.parseLong(arguments[2]));
        Thread.ofPlatform().daemon().name("exam-watchdog").start(() -> failAfter(limit));
        try {
            ExamContainer.run(Class.forName(arguments[0]), arguments[1]);
        } catch (TestAbortedException e) {
            System.err.println(e.getMessage());
            Runtime.getRuntime().halt(SKIPPED);
        } catch (Throwable e) {
            print(e);
            Runtime.getRuntime().halt(1);
        }
        System.exit(0);
    }

    private static void failAfter(Duration limit) {
        try {
            Thread.sleep(limit);
        } catch (InterruptedException e) {
            return;
        }
        System.err.println("the test is still running after " + limit.toSeconds() + " s");
        Thread.getAllStackTraces().forEach((thread, stack) -> {
            Throwable where = new Throwable(thread.getName());
            where.setStackTrace(stack);
            print(where);
        });
        // The other ranks are printing theirs.
        LockSupport.parkNanos(2_000_000_000L);
        Runtime.getRuntime().halt(1);
    }

    @SuppressWarnings("CatchAndPrintStackTrace") // The launcher carries it to the test.
    private static void print(Throwable failure) {
        failure.printStackTrace();
    }
}
