/** {@code baton bench}: runs the same cases on Baton and on other MPIs, and reports the ratios. */
@NullMarked
package org.batonmpi.cli.bench;

import org.jspecify.annotations.NullMarked;
