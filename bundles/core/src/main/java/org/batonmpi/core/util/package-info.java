/** Collections that allocate nothing in a steady flow, and the core's ways of reporting. Nothing here knows of MPI. */
@NullMarked
package org.batonmpi.core.util;

import org.jspecify.annotations.NullMarked;
