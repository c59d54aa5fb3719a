/** The tagged fabric on libfabric, through a reliable, unconnected endpoint. */
@NullMarked
package org.batonmpi.provider.libfabric;

import org.jspecify.annotations.NullMarked;
