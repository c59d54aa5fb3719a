/** The ranks of {@code baton soak}. */
@NullMarked
package org.batonmpi.cli.soak;

import org.jspecify.annotations.NullMarked;
