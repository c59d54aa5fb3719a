/** The llc netmod: posted commands, polled events and a back-pressure queue, on libfabric or in software. */
@NullMarked
package org.batonmpi.netmod.llc;

import org.jspecify.annotations.NullMarked;
