/** Messages: sending them eagerly or by announcing them, matching them with receives, and the budget for the rest. */
@NullMarked
package org.batonmpi.core.message;

import org.jspecify.annotations.NullMarked;
