package org.batonmpi.jit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes the JVM compile a method once, by itself, and never as a part of its callers. That costs a call, and saves
 * compiling it again for each caller. A branch that is first taken late also throws away only this method's code.
 *
 * <p>The JDK's annotation of this name works only in the JDK. This one works through {@link InliningBarriers}.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface DontInline {}
