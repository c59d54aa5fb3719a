/** Ports, and joining or starting other jobs. */
@NullMarked
package org.batonmpi.mpi.dynamic;

import org.jspecify.annotations.NullMarked;
