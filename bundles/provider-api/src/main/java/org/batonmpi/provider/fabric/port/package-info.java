/** Makes a fabric of a native library: ordering, flushing, fencing, sleeping and noticing a dead peer. */
@Export
@Version("1.0.0")
@NullMarked
package org.batonmpi.provider.fabric.port;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
