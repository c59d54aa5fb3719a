/** The llc netmod: unsolicited packets and solicited payloads, on libfabric or in software. */
@NullMarked
package org.batonmpi.netmod.llc;

import org.jspecify.annotations.NullMarked;
