/** The program whose run fills the ranks' start-up cache. */
@NullMarked
package org.batonmpi.training;

import org.jspecify.annotations.NullMarked;
