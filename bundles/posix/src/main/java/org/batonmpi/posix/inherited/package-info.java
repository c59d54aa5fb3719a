/** Descriptors that a process inherits from its launcher. */
@NullMarked
package org.batonmpi.posix.inherited;

import org.jspecify.annotations.NullMarked;
