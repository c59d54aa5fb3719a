package org.batonmpi.posix.library;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The C expression that a constant of a binding must equal, which a test checks against the library's headers. Without
 * it, the expression is the constant's own name.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface C {
    /** Returns the expression. */
    String value();
}
