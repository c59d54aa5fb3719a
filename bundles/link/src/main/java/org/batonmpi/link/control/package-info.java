/** Authenticated lines between processes. */
@NullMarked
package org.batonmpi.link.control;

import org.jspecify.annotations.NullMarked;
