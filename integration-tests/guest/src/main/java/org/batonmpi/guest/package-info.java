/** Runs jobs in an emulated machine, for tests that need what only a kernel of their own can give. */
@NullMarked
package org.batonmpi.guest;

import org.jspecify.annotations.NullMarked;
