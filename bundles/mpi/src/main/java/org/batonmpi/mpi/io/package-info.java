/** MPI-IO: what lies under {@link mpi.File}. */
@NullMarked
package org.batonmpi.mpi.io;

import org.jspecify.annotations.NullMarked;
