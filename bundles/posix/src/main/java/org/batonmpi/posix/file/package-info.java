/** Files through the C library. */
@NullMarked
package org.batonmpi.posix.file;

import org.jspecify.annotations.NullMarked;
