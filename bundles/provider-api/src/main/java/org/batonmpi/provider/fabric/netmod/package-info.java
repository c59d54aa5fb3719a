/** What the netmods on a tagged fabric share: choosing a provider, and keeping track of payloads. */
@Export
@Version("1.0.0")
@NullMarked
package org.batonmpi.provider.fabric.netmod;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
