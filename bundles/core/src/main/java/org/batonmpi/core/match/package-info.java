/** The queues in which receives and messages wait for each other. A search costs the same at any depth. */
@NullMarked
package org.batonmpi.core.match;

import org.jspecify.annotations.NullMarked;
