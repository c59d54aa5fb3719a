/** The core's side of the netmods: a {@code Transport} for each netmod, and a {@code Path} for each connection. */
@NullMarked
package org.batonmpi.core.path;

import org.jspecify.annotations.NullMarked;
