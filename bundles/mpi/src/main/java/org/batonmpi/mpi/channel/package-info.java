/** How ranks are addressed: the processes of a group, and the contexts that they receive on. */
@NullMarked
package org.batonmpi.mpi.channel;

import org.jspecify.annotations.NullMarked;
