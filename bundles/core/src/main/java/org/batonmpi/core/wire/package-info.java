/** The formats of the packets that two cores exchange. */
@NullMarked
package org.batonmpi.core.wire;

import org.jspecify.annotations.NullMarked;
