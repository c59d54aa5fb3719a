/** The numbers that MPI gives names to. It depends on nothing. */
@NullMarked
package org.batonmpi.mpi.standard;

import org.jspecify.annotations.NullMarked;
