/** Loading a C library without harm to the JVM, and calling it. */
@NullMarked
package org.batonmpi.posix.library;

import org.jspecify.annotations.NullMarked;
