/** Collective operations. Each algorithm is written once, against StepExecutor, and serves the blocking and the nonblocking call. */
@NullMarked
package org.batonmpi.mpi.collective;

import org.jspecify.annotations.NullMarked;
