/** Shapes what the JVM's compilers make of Baton. It is used by the build, and no class of it is needed at run time. */
@NullMarked
package org.batonmpi.jit;

import org.jspecify.annotations.NullMarked;
