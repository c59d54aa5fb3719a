/** Error classes and handlers. */
@NullMarked
package org.batonmpi.mpi.error;

import org.jspecify.annotations.NullMarked;
