/** Copying memory through the C library. */
@NullMarked
package org.batonmpi.posix.memory;

import org.jspecify.annotations.NullMarked;
