/** The contract between package {@code mpi} and the core. */
@Export
@Version("1.2.0")
@NullMarked
package org.batonmpi.spi.device;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
