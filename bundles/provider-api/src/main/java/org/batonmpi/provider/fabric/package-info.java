/** The tagged fabric under the mxm and llc netmods. Start at {@link org.batonmpi.provider.fabric.FabricProvider}. */
@Export
@Version("2.0.0")
@NullMarked
package org.batonmpi.provider.fabric;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
