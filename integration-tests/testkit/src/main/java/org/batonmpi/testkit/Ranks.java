package org.batonmpi.testkit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes {@link PaxExam} run a test as a job: every rank has a JVM and a framework of its own, and runs the same method.
 * The test fails if it fails on any rank. On a method it overrides the annotation on the class.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Ranks {
    /** Returns the number of ranks. */
    int value();

    /** Returns options for each rank's JVM, such as {@code -Dbaton.netmod=tcp}. */
    String[] jvmOptions() default {};

    /** Returns how long a rank may take. After that it prints its threads' stacks and fails. */
    int timeoutSeconds() default 300;
}
