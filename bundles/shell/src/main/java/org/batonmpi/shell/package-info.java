/** Commands that inspect and change a running job, for Gogo and for {@code baton ctl}. */
@NullMarked
package org.batonmpi.shell;

import org.jspecify.annotations.NullMarked;
