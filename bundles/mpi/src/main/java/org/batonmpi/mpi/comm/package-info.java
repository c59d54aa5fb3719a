/** Communicators underneath: groups, contexts and how new ones are agreed. */
@NullMarked
package org.batonmpi.mpi.comm;

import org.jspecify.annotations.NullMarked;
