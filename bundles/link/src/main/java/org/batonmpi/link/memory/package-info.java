/** Memory that other processes of the host can map. */
@NullMarked
package org.batonmpi.link.memory;

import org.jspecify.annotations.NullMarked;
