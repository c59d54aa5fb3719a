/** The shared memory that this process owns, and what keeps it within bounds. It belongs to no session. */
@NullMarked
package org.batonmpi.mpi.memory;

import org.jspecify.annotations.NullMarked;
