/** Implements the services of package {@code org.batonmpi}. No other private package depends on it. */
@NullMarked
package org.batonmpi.mpi.service;

import org.jspecify.annotations.NullMarked;
