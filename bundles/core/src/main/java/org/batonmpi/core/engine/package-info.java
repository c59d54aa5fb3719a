/** The progress engine. It has no thread, clock or socket of its own, so a simulation can run it. */
@NullMarked
package org.batonmpi.core.engine;

import org.jspecify.annotations.NullMarked;
