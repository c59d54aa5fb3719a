/** Portals 4 on a native libportals. */
@NullMarked
package org.batonmpi.provider.libportals;

import org.jspecify.annotations.NullMarked;
