/** Reliable Portals: recovery from disabled portals, with no thread, clock or timer. */
@NullMarked
package org.batonmpi.netmod.portals4.rportals;

import org.jspecify.annotations.NullMarked;
