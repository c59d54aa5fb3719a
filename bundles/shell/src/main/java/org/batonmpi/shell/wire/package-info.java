/** How {@code baton ctl} finds a job and talks to its ranks. The command line uses this package as a library. */
@NullMarked
package org.batonmpi.shell.wire;

import org.jspecify.annotations.NullMarked;
