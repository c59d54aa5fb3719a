/** Datatypes, and the program's buffers as the device's data. */
@NullMarked
package org.batonmpi.mpi.data;

import org.jspecify.annotations.NullMarked;
