/** The top of the engine: puts a session's parts together, and offers them as a {@code Device}. */
@NullMarked
package org.batonmpi.core.device;

import org.jspecify.annotations.NullMarked;
