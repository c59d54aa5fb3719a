/** One-sided communication: loads and stores where a window can be mapped, and messages to its owner elsewhere. */
@NullMarked
package org.batonmpi.mpi.rma;

import org.jspecify.annotations.NullMarked;
