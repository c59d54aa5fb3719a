/** Makes a fabric of a native library: ordering, flushing, fencing, sleeping and noticing a dead peer. */
@NullMarked
package org.batonmpi.fabric.port;

import org.jspecify.annotations.NullMarked;
