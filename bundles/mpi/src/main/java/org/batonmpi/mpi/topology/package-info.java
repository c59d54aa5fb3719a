/** Cartesian and graph topologies. */
@NullMarked
package org.batonmpi.mpi.topology;

import org.jspecify.annotations.NullMarked;
