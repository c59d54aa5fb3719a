/** The contract between the core and a transport. Start at {@link org.batonmpi.spi.netmod.NetMod}. */
@Export
@Version("1.1.0")
@NullMarked
package org.batonmpi.spi.netmod;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
