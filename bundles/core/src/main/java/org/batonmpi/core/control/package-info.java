/** The listener, and the threads that connect the engine to its peers. */
@NullMarked
package org.batonmpi.core.control;

import org.jspecify.annotations.NullMarked;
