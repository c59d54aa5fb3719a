/** PMI-1's text protocol, as both its ends read and write it. */
@NullMarked
package org.batonmpi.pmi.wire;

import org.jspecify.annotations.NullMarked;
