/** Point-to-point messages. */
@NullMarked
package org.batonmpi.mpi.message;

import org.jspecify.annotations.NullMarked;
