/** What Baton adds to MPI: changing transport, and sessions that can be opened again. */
@Export
@Version("1.0.0")
@NullMarked
package org.batonmpi;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
