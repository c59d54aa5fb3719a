/** A pair's two ordered streams of packets, which outlive paths: positions, credit, and replay after a break. */
@NullMarked
package org.batonmpi.core.stream;

import org.jspecify.annotations.NullMarked;
