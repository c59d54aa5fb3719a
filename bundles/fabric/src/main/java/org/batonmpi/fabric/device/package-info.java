/** Finds the host's RDMA devices, and deals them out to its ranks. */
@NullMarked
package org.batonmpi.fabric.device;

import org.jspecify.annotations.NullMarked;
