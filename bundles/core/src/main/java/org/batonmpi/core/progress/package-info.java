/**
 * The progress engine: one lock, the polling loop, the list of work to do, and the ways in which threads wait. It knows
 * nothing of peers or packets. Every other package's state is guarded by its lock.
 */
@NullMarked
package org.batonmpi.core.progress;

import org.jspecify.annotations.NullMarked;
