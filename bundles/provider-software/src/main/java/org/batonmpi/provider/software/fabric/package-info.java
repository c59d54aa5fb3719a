/** A tagged fabric over links, so that the mxm and llc netmods work with nothing installed. */
@NullMarked
package org.batonmpi.provider.software.fabric;

import org.jspecify.annotations.NullMarked;
