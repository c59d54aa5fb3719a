/** The baton command. */
@NullMarked
package org.batonmpi.cli;

import org.jspecify.annotations.NullMarked;
