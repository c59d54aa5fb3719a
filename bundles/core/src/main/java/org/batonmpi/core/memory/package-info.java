/** Maps the memory that peers on this host share. It uses nothing else of the core. */
@NullMarked
package org.batonmpi.core.memory;

import org.jspecify.annotations.NullMarked;
