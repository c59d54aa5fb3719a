/** The portals4 netmod. */
@NullMarked
package org.batonmpi.netmod.portals4;

import org.jspecify.annotations.NullMarked;
