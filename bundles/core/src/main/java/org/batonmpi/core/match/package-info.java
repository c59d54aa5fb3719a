/** The queues that match messages with receives. */
@NullMarked
package org.batonmpi.core.match;

import org.jspecify.annotations.NullMarked;
