/**
 * The part of Portals 4 that MPI uses, with the specification's names and meanings: a matching, physically addressed
 * network interface. Start at {@link org.batonmpi.provider.portals.PortalsProvider}.
 *
 * <p>Unless a method says otherwise, one thread at a time calls an interface and all that belongs to it, and the call
 * does not block. An address is a {@link org.batonmpi.spi.Data} and an offset, and a user pointer is a number.
 */
@Export
@Version("2.0.0")
@NullMarked
package org.batonmpi.provider.portals;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
