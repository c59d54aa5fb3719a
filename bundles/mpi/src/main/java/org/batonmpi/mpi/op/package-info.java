/** Reductions: the predefined ones and the program's own. */
@NullMarked
package org.batonmpi.mpi.op;

import org.jspecify.annotations.NullMarked;
