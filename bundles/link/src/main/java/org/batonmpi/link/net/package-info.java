/** The host's network interfaces. */
@NullMarked
package org.batonmpi.link.net;

import org.jspecify.annotations.NullMarked;
