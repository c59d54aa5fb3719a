/** A Portals 4 interface in Java, over links. */
@NullMarked
package org.batonmpi.provider.software.portals;

import org.jspecify.annotations.NullMarked;
