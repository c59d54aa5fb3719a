/** Ordered packet links between two processes, over rings in shared memory or a TCP stream. */
@NullMarked
package org.batonmpi.link;

import org.jspecify.annotations.NullMarked;
