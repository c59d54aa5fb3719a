/** Match lists, which the software Portals interface and the software fabric share. */
@NullMarked
package org.batonmpi.provider.software.match;

import org.jspecify.annotations.NullMarked;
