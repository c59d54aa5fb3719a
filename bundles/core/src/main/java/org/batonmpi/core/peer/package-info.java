/** What every part of a virtual connection needs to know of its peer. */
@NullMarked
package org.batonmpi.core.peer;

import org.jspecify.annotations.NullMarked;
